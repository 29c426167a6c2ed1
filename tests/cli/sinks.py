# SPDX-License-Identifier: GPL-3.0-or-later
"""What `tare serve` forwards to, on loopback: real ClickHouse servers, and librdkafka's mock cluster."""

import ctypes
import http.client
import re
import shutil
import socket
import subprocess
from ctypes import POINTER, c_char_p, c_int, c_int32, c_int64, c_size_t, c_void_p
from pathlib import Path

from serving import wait_until

SQL = Path(__file__).resolve().parents[2] / "data" / "clickhouse"
UNPACKED = "/usr/local/lib/tare-tests/usr/sbin"

CONFIGURATION = """<yandex>
  <logger><level>warning</level><log>{folder}/log</log></logger>
  <listen_host>127.0.0.1</listen_host>
  <http_port>{http_port}</http_port>
  <tcp_port>{tcp_port}</tcp_port>
  <path>{folder}/</path>
  <mark_cache_size>5368709120</mark_cache_size>
  <remote_servers><tare>{shards}</tare></remote_servers>
  <users_config>config.xml</users_config>
  <quotas><default/></quotas>
  <profiles>
    <default/>
    <lenient><skip_unavailable_shards>1</skip_unavailable_shards></lenient>
  </profiles>
  <users>
    <default><password/><profile>lenient</profile>{access}</default>
    <ada><password>pass wörd</password><profile>default</profile>{access}</ada>
  </users>
</yandex>
"""
ACCESS = "<networks><ip>127.0.0.1</ip></networks><quota>default</quota>"
SHARD = "<shard><replica><host>127.0.0.1</host><port>{}</port></replica></shard>"


def reserve_port():
    """A bound socket that never listens. It keeps the port from others, but not from a server that reuses addresses."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    return holder


class ClickHouse:
    def __init__(self, folder):
        self.folder = folder
        self.holders = [reserve_port(), reserve_port()]
        self.http_port, self.tcp_port = (holder.getsockname()[1] for holder in self.holders)
        self.process = None

    def configure(self, cluster):
        self.folder.mkdir()
        (self.folder / "config.xml").write_text(CONFIGURATION.format(
            folder=self.folder, http_port=self.http_port, tcp_port=self.tcp_port, access=ACCESS,
            shards="".join(SHARD.format(server.tcp_port) for server in cluster)))

    def start(self):
        if self.process is None:
            program = shutil.which("clickhouse-server", path=f"{UNPACKED}:/usr/sbin:/usr/bin")
            assert program, "ClickHouse is missing: run build-aux/install-packages test"
            self.process = subprocess.Popen([program, f"--config-file={self.folder}/config.xml"], cwd=self.folder,
                                            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            wait_until(self.is_ready)

    def is_ready(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        try:
            socket.create_connection(("127.0.0.1", self.tcp_port)).close()
            return self.query("SELECT 1")
        except ConnectionError:
            return False

    def kill(self):
        if self.process is not None:
            self.process.kill()
            self.process.wait()
            self.process = None

    def query(self, sql):
        connection = http.client.HTTPConnection("127.0.0.1", self.http_port, timeout=120)
        connection.request("POST", "/", sql.encode(), {"Connection": "close"})
        answer = connection.getresponse()
        text = answer.read().decode()
        assert answer.status == 200, text
        return text

    def run_script(self, name, database, brokers=None):
        """Runs a script that Tare ships, on a database of another name."""
        script = re.sub(r"--.*", "", (SQL / name).read_text())
        script = re.sub(r"\btare(?=[.;]|, runs_shard)", database, script).replace("localhost:9092", brokers or "")
        for statement in script.split(";")[:-1]:
            self.query(statement)

    def get_address(self, database):
        return f"clickhouse://127.0.0.1:{self.http_port}/{database}"


class Message(ctypes.Structure):
    _fields_ = [("error", c_int), ("topic", c_void_p), ("partition", c_int32), ("value", c_void_p),
                ("length", c_size_t), ("key", c_void_p), ("key_length", c_size_t)]


class MockKafka:
    """One broker, which lives in this process."""

    PARTITIONS = 2
    PRODUCE_REQUEST = 0
    OFFSET_BEGINNING = -2
    END_OF_PARTITION = -191

    def __init__(self):
        self.library = ctypes.CDLL("librdkafka.so.1")
        self.owner = self.create_client({})
        self.cluster = c_void_p(self.call("mock_cluster_new", self.owner, 1, returns=c_void_p))
        self.brokers = self.call("mock_cluster_bootstraps", self.cluster, returns=c_char_p).decode()

    def call(self, name, *args, returns=c_int):
        function = getattr(self.library, f"rd_kafka_{name}")
        function.restype = returns
        return function(*args)

    def create_client(self, properties, is_consumer=False):
        settings = c_void_p(self.call("conf_new", returns=c_void_p))
        for key, value in {"log_level": "0", **properties}.items():
            assert self.call("conf_set", settings, key.encode(), value.encode(), None, c_size_t(0)) == 0
        return c_void_p(self.call("new", int(is_consumer), settings, None, c_size_t(0), returns=c_void_p))

    def create_topic(self, name):
        assert self.call("mock_topic_create", self.cluster, name.encode(), self.PARTITIONS, 1) == 0

    def set_up(self, is_up):
        assert self.call("mock_broker_set_up" if is_up else "mock_broker_set_down", self.cluster, 1) == 0

    def refuse_next_requests(self, *codes):
        self.call("mock_push_request_errors_array", self.cluster, self.PRODUCE_REQUEST, c_size_t(len(codes)),
                  (c_int * len(codes))(*codes))

    def read(self, name):
        """Returns the key and the value of every message in a topic."""
        client = self.create_client({"bootstrap.servers": self.brokers, "enable.partition.eof": "true",
                                     "fetch.wait.max.ms": "10"}, is_consumer=True)
        topic = c_void_p(self.call("topic_new", client, name.encode(), None, returns=c_void_p))
        messages = []
        for partition in range(self.PARTITIONS):
            self.call("consume_start", topic, partition, c_int64(self.OFFSET_BEGINNING))
            while (message := self.call("consume", topic, partition, 120_000, returns=POINTER(Message)))[0].error == 0:
                messages.append((ctypes.string_at(message[0].key, message[0].key_length).decode(),
                                 ctypes.string_at(message[0].value, message[0].length).decode()))
                self.call("message_destroy", message)
            assert message[0].error == self.END_OF_PARTITION
            self.call("message_destroy", message)
            self.call("consume_stop", topic, partition)
        self.call("topic_destroy", topic)
        self.call("destroy", client)
        return messages

    def close(self):
        self.call("mock_cluster_destroy", self.cluster)
        self.call("destroy", self.owner)
