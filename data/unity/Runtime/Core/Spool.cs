// SPDX-License-Identifier: GPL-3.0-or-later

using System;
using System.Globalization;
using System.IO;
using System.Text;
using System.Text.RegularExpressions;

namespace Tare.Recorder
{
    /// <summary>A batch that waits in a spool.</summary>
    public sealed class SpooledBatch
    {
        internal SpooledBatch(string path)
        {
            Path = path;
            Id = System.IO.Path.GetFileNameWithoutExtension(path).Split('-')[1];
            Body = File.ReadAllBytes(path);
        }

        public string Path { get; }
        public string Id { get; }
        public byte[] Body { get; }
    }

    /// <summary>
    /// Batches on the device's disk, a file each: in "waiting" until the server has them, in "rejected" if it never will.
    /// One process uses a spool at a time. Failures of the disk are thrown.
    /// </summary>
    public sealed class Spool
    {
        public const int DefaultCapacity = 1000;

        static readonly Regex BatchName = new Regex("^[0-9]{10}-[0-9a-f]{32}[.]json$");

        readonly string waitingFolder;
        readonly string rejectedFolder;
        readonly string droppedPath;
        readonly string partialPath;
        readonly int capacity;

        /// <param name="capacity">How many batches each of the two folders holds. Beyond that, the oldest go.</param>
        public Spool(string folder, int capacity = DefaultCapacity)
        {
            if (capacity < 1)
                throw new ArgumentOutOfRangeException(nameof(capacity));

            this.capacity = capacity;
            waitingFolder = Path.Combine(folder, "waiting");
            rejectedFolder = Path.Combine(folder, "rejected");
            droppedPath = Path.Combine(folder, "dropped");
            partialPath = Path.Combine(folder, "partial");
            Waiting = List(waitingFolder).Length;
        }

        public int Waiting { get; private set; }

        /// <summary>How many batches have ever been deleted to make room.</summary>
        public long Dropped =>
            File.Exists(droppedPath) && long.TryParse(File.ReadAllText(droppedPath), NumberStyles.None, CultureInfo.InvariantCulture, out long count)
                ? count
                : 0;

        /// <summary>Returns once the run is on the disk.</summary>
        public void Add(RunSummary summary)
        {
            WriteWhole(GetNextPath(waitingFolder, summary.EventId), Encoding.UTF8.GetBytes(summary.ToBatch()));
            Waiting = Trim(waitingFolder);
        }

        /// <summary>Returns null if nothing waits.</summary>
        public SpooledBatch ReadOldest()
        {
            string[] paths = List(waitingFolder);

            Waiting = paths.Length;
            return paths.Length > 0 ? new SpooledBatch(paths[0]) : null;
        }

        public void Remove(SpooledBatch batch)
        {
            File.Delete(batch.Path);
            Waiting = List(waitingFolder).Length;
        }

        /// <summary>Moves the batch aside, so that it holds up no other.</summary>
        public void Reject(SpooledBatch batch)
        {
            WriteWhole(GetNextPath(rejectedFolder, batch.Id), batch.Body);
            Remove(batch);
            Trim(rejectedFolder);
        }

        // Oldest first.
        static string[] List(string folder)
        {
            Directory.CreateDirectory(folder);

            string[] paths = Array.FindAll(Directory.GetFiles(folder), path => BatchName.IsMatch(Path.GetFileName(path)));

            Array.Sort(paths, StringComparer.Ordinal);
            return paths;
        }

        // Batches are numbered rather than dated, since a device's clock may be set back.
        static string GetNextPath(string folder, string id)
        {
            string[] paths = List(folder);
            string last = paths.Length > 0 ? Path.GetFileName(paths[paths.Length - 1]).Split('-')[0] : "0";
            long next = long.Parse(last, CultureInfo.InvariantCulture) + 1;

            return Path.Combine(folder, next.ToString("D10", CultureInfo.InvariantCulture) + "-" + id + ".json");
        }

        // Returns how many batches are left.
        int Trim(string folder)
        {
            string[] paths = List(folder);
            int excess = paths.Length - capacity;

            if (excess <= 0)
                return paths.Length;

            WriteWhole(droppedPath, Encoding.UTF8.GetBytes((Dropped + excess).ToString(CultureInfo.InvariantCulture)));
            for (int i = 0; i < excess; i++)
                File.Delete(paths[i]);
            return capacity;
        }

        // A crash leaves the file as it was or as it should be, never half written.
        void WriteWhole(string path, byte[] content)
        {
            using (var file = new FileStream(partialPath, FileMode.Create, FileAccess.Write))
            {
                file.Write(content, 0, content.Length);
                file.Flush(flushToDisk: true);
            }
            if (File.Exists(path))
                File.Replace(partialPath, path, null);
            else
                File.Move(partialPath, path);
        }
    }
}
