// SPDX-License-Identifier: GPL-3.0-or-later

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using Tare.Recorder;
using Unity.Profiling;
using UnityEngine;

// Each public method is a test, and throws if it fails.
static class Checks
{
    static readonly RunLabels Labels = new RunLabels { Build = "1.0", PairId = "p1" };

    static string Folder => Application.persistentDataPath;

    // Answers with the status that it is given, and by default names the batch, as the server does.
    sealed class Server : ITransport
    {
        public readonly List<string> Received = new List<string>();
        public Answer Next;

        public void Send(byte[] batch) => Received.Add(Encoding.UTF8.GetString(batch));

        public bool TryTakeAnswer(out Answer answer)
        {
            answer = Next;
            answer.Text = answer.Text ?? Received.Last();
            return true;
        }
    }

    static void Expect<T>(T found, T expected)
    {
        if (!Equals(found, expected))
            throw new InvalidOperationException($"Found {found} in place of {expected}.");
    }

    static string AddRun(Spool spool)
    {
        RunSummary summary = new Run(Labels).Summarize(0);

        spool.Add(summary);
        return summary.EventId;
    }

    static int CountFiles(string name) => Directory.GetFiles(Path.Combine(Folder, name)).Length;

    static long MeasureAllocation(Action action, int times)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();

        for (int i = 0; i < times; i++)
            action();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    // Returns when the next upload began, to a hundredth of a second, having let the uploader take its answer.
    static double TickThroughUpload(Uploader uploader, Server server, double now)
    {
        for (int before = server.Received.Count; server.Received.Count == before; uploader.Tick(now))
            now += 0.01;
        uploader.Tick(now);
        return now;
    }

    public static void NothingIsAllocatedWhileRecordingOrIdle()
    {
        // The address is never used: nothing waits at first, and nothing is sent during a run.
        var device = new Device("unused");

        Expect(MeasureAllocation(() => GC.KeepAlive(new byte[8]), 1) > 0, true);
        Time.unscaledDeltaTime = 0.02f;
        ProfilerRecorder.BytesPerFrame = 64;
        device.Update();
        Expect(MeasureAllocation(device.Update, 100), 0);

        AddRun(device.Recorder.Spool);
        device.Recorder.Begin(Labels);
        device.Update();
        Expect(MeasureAllocation(device.Update, Run.DefaultWarmUpFrames + Run.DefaultFrames - 2), 0);
        Expect(device.Recorder.IsRecording, true);
        device.Update();
        Expect(device.Recorder.IsRecording, false);
    }

    public static void DisablingEndsTheRunOnce()
    {
        var device = new Device();
        var waitingWhenFinished = new List<int>();

        device.Recorder.Finished += summary => waitingWhenFinished.Add(device.Recorder.Spool.Waiting);
        device.Recorder.Begin(new RunLabels { PairId = "p1" });
        device.GetMessage<Action<bool>>("OnApplicationPause")(false);
        Expect(device.Recorder.IsRecording, true);
        device.GetMessage<Action>("OnDisable")();
        device.Recorder.End();
        Expect(waitingWhenFinished.Single(), 1);
    }

    public static void LabelsThatTheServerWouldRefuseAreRefusedAtOnce()
    {
        RunLabels[] faulty = { Labels, Labels, Labels, Labels };

        faulty[0].Build = " ";
        faulty[1].PairId = null;
        faulty[2].Order = 0;
        faulty[3].SceneLoadMs = double.NaN;
        foreach (RunLabels labels in faulty)
        {
            try
            {
                GC.KeepAlive(new Run(labels));
            }
            catch (ArgumentException)
            {
                continue;
            }
            throw new InvalidOperationException("Faulty labels were taken.");
        }
    }

    public static void AFullSpoolDropsTheOldestAndCountsThem()
    {
        string[] ids = Enumerable.Range(0, 12).Select(i => AddRun(new Spool(Folder, 3))).ToArray();

        // What a crash and a file manager leave behind.
        File.WriteAllText(Path.Combine(Folder, "partial"), "{\"batch_");
        File.WriteAllText(Path.Combine(Folder, "waiting", ".DS_Store"), "");

        var spool = new Spool(Folder, 3);

        Expect(spool.Waiting, 3);
        Expect(spool.Dropped, 9);
        foreach (string id in ids.Skip(9))
        {
            Expect(spool.ReadOldest().Id, id);
            spool.Reject(spool.ReadOldest());
        }
        AddRun(spool);
        spool.Reject(spool.ReadOldest());
        Expect(CountFiles("rejected"), 3);
        Expect(spool.Dropped, 10);
    }

    public static void OnlyTheServersWordRemovesABatch()
    {
        var spool = new Spool(Folder);
        var server = new Server();
        int warnings = 0;
        var uploader = new Uploader(spool, server, problem => warnings++);
        double now = 0;

        AddRun(spool);
        foreach (int status in new[] { 0, 200, 302, 401, 404, 500, 503 })
        {
            server.Next = new Answer { Status = status, Text = "<html>Sign in</html>" };
            now = TickThroughUpload(uploader, server, now);
        }
        Expect(spool.Waiting, 1);
        Expect(server.Received.Distinct().Count(), 1);

        foreach (int status in new[] { 200, 202, 400, 409, 413, 415 })
        {
            server.Next = new Answer { Status = status };
            now = TickThroughUpload(uploader, server, now);
            Expect(spool.Waiting, 0);
            AddRun(spool);
        }
        Expect(CountFiles("rejected"), 4);
        Expect(warnings, 7 + 4);
    }

    public static void RetriesBackOffAndStartAfreshAfterASuccess()
    {
        var spool = new Spool(Folder);
        var server = new Server();
        var uploader = new Uploader(spool, server, problem => { });
        double now = 0;

        Action<double, double, Answer> expectWait = (shortest, longest, then) =>
        {
            double before = now;

            server.Next = then;
            now = TickThroughUpload(uploader, server, now);
            Expect(now - before, Math.Min(Math.Max(now - before, shortest), longest + 0.02));
        };

        AddRun(spool);
        AddRun(spool);
        expectWait(0, 0, new Answer());
        foreach (int delay in new[] { 2, 4, 8, 16, 32, 64, 128, 256, 300 })
            expectWait(delay / 2.0, delay, new Answer());
        expectWait(150, 300, new Answer { Status = 202 });
        expectWait(0, 0, new Answer { Status = 503, RetryAfter = "30" });
        expectWait(31, 32, new Answer { Status = 202 });
    }
}
