// SPDX-License-Identifier: GPL-3.0-or-later

using System;
using System.Collections;
using System.Globalization;
using Tare.Recorder;
using UnityEngine;
using UnityEngine.SceneManagement;

/// <summary>
/// Put this on an object in an otherwise empty first scene, and start the player with "-tare-pair p03 -tare-order 1".
/// It records one run and quits.
/// </summary>
[RequireComponent(typeof(TareRecorder))]
public sealed class ScriptedRun : MonoBehaviour
{
    const double UploadSeconds = 10;

    [Tooltip("The scene to load and record. It must be in the build's list of scenes.")]
    public string scene = "Main";

    IEnumerator Start()
    {
        var recorder = GetComponent<TareRecorder>();
        double loadStart = Time.realtimeSinceStartupAsDouble;

        DontDestroyOnLoad(gameObject);
        yield return SceneManager.LoadSceneAsync(scene);

        recorder.Begin(new RunLabels
        {
            Scenario = "look around",
            PairId = GetArgument("-tare-pair") ?? "unpaired",
            Order = int.Parse(GetArgument("-tare-order") ?? "1", CultureInfo.InvariantCulture),
            SceneLoadMs = (Time.realtimeSinceStartupAsDouble - loadStart) * 1000,
        });

        // A step for each frame, not for each second, so that a slow build draws the same pictures as a fast one.
        Transform view = Camera.main.transform;
        while (recorder.IsRecording)
        {
            view.Rotate(0, 0.5f, 0);
            yield return null;
        }

        // What is not delivered by then goes with the next run.
        double deadline = Time.realtimeSinceStartupAsDouble + UploadSeconds;
        while (recorder.Spool.Waiting > 0 && Time.realtimeSinceStartupAsDouble < deadline)
            yield return null;
        Application.Quit();
    }

    static string GetArgument(string name)
    {
        string[] arguments = Environment.GetCommandLineArgs();
        int index = Array.IndexOf(arguments, name);

        return index >= 0 && index + 1 < arguments.Length ? arguments[index + 1] : null;
    }
}
