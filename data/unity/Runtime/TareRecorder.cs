// SPDX-License-Identifier: GPL-3.0-or-later

using System;
using System.IO;
using Unity.Profiling;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Tare.Recorder
{
    /// <summary>Records a run when asked to, and uploads what waits in between.</summary>
    [DisallowMultipleComponent]
    public sealed class TareRecorder : MonoBehaviour
    {
        [Tooltip("The address of tare serve. Without one, runs stay in the spool. Read once, at Start.")]
        public string serverUrl = "";

        [Tooltip("The server's token for uploads. It ships in the build, so never give the one for reading.")]
        public string uploadToken = "";

        [Tooltip("Frames that pass before the recording starts.")]
        public int warmUpFrames = Run.DefaultWarmUpFrames;

        [Tooltip("Frames that a run records.")]
        public int frames = Run.DefaultFrames;

        [Tooltip("A frame that takes longer is over budget.")]
        public double frameBudgetMs = Run.DefaultFrameBudgetMs;

        Spool spool;
        Run run;
        ProfilerRecorder allocations;
        WebRequestTransport transport;
        Uploader uploader;

        /// <summary>Raised when a run has ended, early or not, and is on the disk.</summary>
        public event Action<RunSummary> Finished;

        public bool IsRecording => run != null;

        public Spool Spool => spool ?? (spool = new Spool(Path.Combine(Application.persistentDataPath, "tare")));

        /// <summary>Starts a run. Only PairId is required: Unity knows the rest.</summary>
        public void Begin(RunLabels labels)
        {
            if (IsRecording)
                throw new InvalidOperationException("A run is under way. End it first.");

            labels.Build = labels.Build ?? Application.version;
            labels.Scene = labels.Scene ?? SceneManager.GetActiveScene().name;
            labels.Device = labels.Device ?? SystemInfo.deviceModel;
            labels.Platform = labels.Platform ?? Application.platform.ToString();
            labels.Origin = labels.Origin ?? (Application.isEditor ? "editor" : "device");
            run = new Run(labels, frames, warmUpFrames, frameBudgetMs);
            allocations = ProfilerRecorder.StartNew(ProfilerCategory.Memory, "GC Allocated In Frame");
        }

        /// <summary>Ends the run, if there is one. A complete run ends by itself.</summary>
        public void End()
        {
            if (run == null)
                return;

            RunSummary summary = run.Summarize(GC.GetTotalMemory(false));

            run = null;
            allocations.Dispose();
            Spool.Add(summary);
            Finished?.Invoke(summary);
        }

        void Start()
        {
            if (string.IsNullOrWhiteSpace(serverUrl))
                return;

            transport = new WebRequestTransport(serverUrl, uploadToken);
            uploader = new Uploader(Spool, transport, problem => Debug.LogWarning("Tare: " + problem));
        }

        void Update()
        {
            if (run == null)
            {
                uploader?.Tick(Time.realtimeSinceStartupAsDouble);
                return;
            }

            bool isCounted = allocations.Valid && allocations.Count > 0;

            run.AddFrame(Time.unscaledDeltaTime * 1000.0, isCounted ? allocations.LastValue : (long?)null);
            if (run.IsComplete)
                End();
        }

        // The pause would count as one long frame, and a phone may end a paused game without another call.
        void OnApplicationPause(bool isPaused)
        {
            if (isPaused)
                End();
        }

        void OnDisable() => End();

        void OnDestroy() => transport?.Dispose();
    }
}
