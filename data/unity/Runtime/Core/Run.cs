// SPDX-License-Identifier: GPL-3.0-or-later

using System;

namespace Tare.Recorder
{
    /// <summary>The frames of one run. Its buffer is made up front, so that adding a frame allocates nothing.</summary>
    public sealed class Run
    {
        public const int DefaultFrames = 600;
        public const int DefaultWarmUpFrames = 120;
        public const double DefaultFrameBudgetMs = 1000.0 / 60;

        readonly RunLabels labels;
        readonly double frameBudgetMs;
        readonly double[] framesMs;
        int warmUpLeft;
        int framesSeen;
        int samples;
        int samplesOverBudget;
        long? gcAllocBytes;

        /// <exception cref="ArgumentException">The server would refuse the run's summary.</exception>
        public Run(RunLabels labels, int frames = DefaultFrames, int warmUpFrames = DefaultWarmUpFrames,
                   double frameBudgetMs = DefaultFrameBudgetMs)
        {
            if (string.IsNullOrWhiteSpace(labels.Build) || string.IsNullOrWhiteSpace(labels.PairId))
                throw new ArgumentException("A run needs a Build and a PairId.", nameof(labels));
            if (labels.Order < 1 || !IsDuration(labels.SceneLoadMs ?? 0))
                throw new ArgumentException("Order counts from 1, and SceneLoadMs is a time. Leave unknown ones null.", nameof(labels));
            if (frames < 1)
                throw new ArgumentOutOfRangeException(nameof(frames));
            if (!IsDuration(frameBudgetMs) || frameBudgetMs == 0)
                throw new ArgumentOutOfRangeException(nameof(frameBudgetMs));

            this.labels = labels;
            this.frameBudgetMs = frameBudgetMs;
            framesMs = new double[frames];
            warmUpLeft = warmUpFrames;
        }

        public bool IsComplete => framesSeen == framesMs.Length;

        /// <summary>Takes one frame. A time that is negative or not finite is missed, and lowers the coverage.</summary>
        /// <param name="allocatedBytes">What the frame allocated, or null where the engine does not count it.</param>
        public void AddFrame(double frameMs, long? allocatedBytes)
        {
            if (warmUpLeft > 0)
            {
                warmUpLeft--;
                return;
            }
            if (IsComplete)
                return;

            framesSeen++;
            if (allocatedBytes.HasValue)
                gcAllocBytes = (gcAllocBytes ?? 0) + allocatedBytes.Value;
            if (!IsDuration(frameMs))
                return;
            framesMs[samples++] = frameMs;
            if (frameMs > frameBudgetMs)
                samplesOverBudget++;
        }

        /// <summary>Sums up the frames so far, under a new event id. An early end leaves the expected count as it was.</summary>
        public RunSummary Summarize(long managedBytes)
        {
            Array.Sort(framesMs, 0, samples);
            return new RunSummary
            {
                EventId = Guid.NewGuid().ToString("N"),
                Labels = labels,
                P95Ms = samples > 0 ? framesMs[RankOfP95(samples) - 1] : (double?)null,
                Samples = samples,
                ExpectedSamples = framesMs.Length,
                FrameBudgetMs = frameBudgetMs,
                OverBudgetShare = samples > 0 ? (double)samplesOverBudget / samples : (double?)null,
                MemoryMb = managedBytes / 1e6,
                GcAllocBytes = gcAllocBytes,
            };
        }

        // Rounds upward in whole numbers, since 0.95 has no exact double.
        static long RankOfP95(int count) => (95L * count + 99) / 100;

        static bool IsDuration(double ms) => ms >= 0 && !double.IsInfinity(ms);
    }
}
