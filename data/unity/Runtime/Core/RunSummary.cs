// SPDX-License-Identifier: GPL-3.0-or-later

using System.Globalization;
using System.Text;

namespace Tare.Recorder
{
    /// <summary>The record of one run. A figure that was not measured is null, never zero.</summary>
    public sealed class RunSummary
    {
        internal RunSummary() { }

        public string EventId { get; internal set; }
        public RunLabels Labels { get; internal set; }
        public double? P95Ms { get; internal set; }
        public int Samples { get; internal set; }
        public int ExpectedSamples { get; internal set; }
        public double FrameBudgetMs { get; internal set; }
        public double? OverBudgetShare { get; internal set; }
        public double MemoryMb { get; internal set; }
        public long? GcAllocBytes { get; internal set; }

        /// <summary>A batch of this run alone, whose id is the event's, as the server and tare import read it.</summary>
        public string ToBatch()
        {
            var json = new StringBuilder("{\"batch_id\":\"" + EventId + "\",\"runs\":[{");

            AppendText(json, "event_id", EventId);
            AppendText(json, "build", Labels.Build);
            AppendText(json, "pair_id", Labels.PairId);
            AppendNumber(json, "order", Labels.Order);
            AppendText(json, "scenario", Labels.Scenario);
            AppendText(json, "scene", Labels.Scene);
            AppendText(json, "device", Labels.Device);
            AppendText(json, "platform", Labels.Platform);
            AppendText(json, "origin", Labels.Origin);
            AppendNumber(json, "p95_ms", P95Ms);
            // A summary needs a p95 or its frames, and a run that ended in its warm-up has no p95.
            if (P95Ms == null)
                json.Append("\"frames_ms\":[],");
            AppendNumber(json, "samples", Samples);
            AppendNumber(json, "expected_samples", ExpectedSamples);
            AppendNumber(json, "frame_budget_ms", FrameBudgetMs);
            AppendNumber(json, "over_budget_share", OverBudgetShare);
            AppendNumber(json, "memory_mb", MemoryMb);
            AppendNumber(json, "scene_load_ms", Labels.SceneLoadMs);
            AppendNumber(json, "gc_alloc_bytes", GcAllocBytes);
            return json.Append("\"gc_alloc_available\":").Append(GcAllocBytes.HasValue ? "true" : "false").Append("}]}\n").ToString();
        }

        static void AppendNumber(StringBuilder json, string key, double? number)
        {
            if (number.HasValue)
                json.Append('"').Append(key).Append("\":").Append(number.Value.ToString("R", CultureInfo.InvariantCulture)).Append(',');
        }

        static void AppendText(StringBuilder json, string key, string text)
        {
            if (text == null)
                return;

            json.Append('"').Append(key).Append("\":\"");
            foreach (char letter in text)
            {
                if (letter < ' ' || letter == '"' || letter == '\\')
                    json.Append("\\u").Append(((int)letter).ToString("x4", CultureInfo.InvariantCulture));
                else
                    json.Append(letter);
            }
            json.Append("\",");
        }
    }
}
