// SPDX-License-Identifier: GPL-3.0-or-later

namespace Tare.Recorder
{
    /// <summary>What the caller knows about a run. Whatever is null is left out of its summary.</summary>
    public struct RunLabels
    {
        /// <summary>The side of the comparison. Required.</summary>
        public string Build;

        /// <summary>Shared by one run of each build, made back to back on one device. Required.</summary>
        public string PairId;

        /// <summary>1 if this run is the first of its pair, 2 if it is the second.</summary>
        public int? Order;

        // Runs are compared only where these five agree.
        public string Scenario;
        public string Scene;
        public string Device;
        public string Platform;
        public string Origin;

        public double? SceneLoadMs;
    }
}
