// SPDX-License-Identifier: GPL-3.0-or-later

using System;
using System.Globalization;
using System.Linq;
using System.Reflection;
using Tare.Recorder;
using Unity.Profiling;
using UnityEngine;

// Plays the engine's part for a TareRecorder.
//
//   device.exe FOLDER record         Records a run for each line of input, and prints the locale's decimal mark.
//   device.exe FOLDER upload URL     Uploads until nothing waits (status 0) or something fails (status 1).
//   device.exe FOLDER NAME           Runs that method of Checks.
//
// A line holds, between tabs: the build, percent-encoded; the pair; the order; the bytes that a frame allocates, or
// "-"; and the frame times in ms, between spaces. If the frames run out, the game is paused.
sealed class Device
{
    public Device(string serverUrl = "")
    {
        Recorder = new TareRecorder { serverUrl = serverUrl, uploadToken = Environment.GetEnvironmentVariable("TARE_UPLOAD_TOKEN") };
        Update = GetMessage<Action>("Update");
        GetMessage<Action>("Start")();
    }

    public TareRecorder Recorder { get; }
    public Action Update { get; }

    public T GetMessage<T>(string name) =>
        (T)(object)Delegate.CreateDelegate(typeof(T), Recorder, name);

    static int Main(string[] arguments)
    {
        Application.persistentDataPath = arguments[0];
        if (arguments[1] == "record")
            new Device().RecordInput();
        else if (arguments[1] == "upload")
            new Device(arguments[2]).Upload();
        else
            typeof(Checks).GetMethod(arguments[1], BindingFlags.Public | BindingFlags.Static).Invoke(null, null);
        return Math.Min(Debug.Warnings, 1);
    }

    void RecordInput()
    {
        for (string line; (line = Console.ReadLine()) != null;)
        {
            string[] fields = line.Split('\t');

            ProfilerRecorder.BytesPerFrame = fields[3] == "-" ? (long?)null : long.Parse(fields[3]);
            Recorder.Begin(new RunLabels
            {
                Build = Uri.UnescapeDataString(fields[0]),
                PairId = fields[1],
                Order = int.Parse(fields[2]),
                Scenario = "combat",
                SceneLoadMs = 1234.5,
            });
            foreach (string frameMs in fields[4].Split(' ').Where(word => word != ""))
            {
                Time.unscaledDeltaTime = (float)(double.Parse(frameMs, CultureInfo.InvariantCulture) / 1000);
                Update();
            }
            GetMessage<Action<bool>>("OnApplicationPause")(true);
        }
        Console.WriteLine(CultureInfo.CurrentCulture.NumberFormat.NumberDecimalSeparator);
    }

    void Upload()
    {
        while (Recorder.Spool.Waiting > 0 && Debug.Warnings == 0)
            Update();
    }
}
