// SPDX-License-Identifier: GPL-3.0-or-later

// Stand-ins for the parts of Unity that the package calls. The tests set what the engine would.

using System;
using System.IO;
using System.Net;

namespace UnityEngine
{
    public sealed class DisallowMultipleComponent : Attribute { }
    public sealed class RequireComponent : Attribute { public RequireComponent(Type type) { } }
    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }

    public class Object { public static void DontDestroyOnLoad(Object target) { } }
    public sealed class GameObject : Object { }
    public class AsyncOperation { }

    public class Component : Object
    {
        public GameObject gameObject => null;
        public Transform transform => null;
        public T GetComponent<T>() => default(T);
    }

    public class MonoBehaviour : Component { }
    public sealed class Camera : Component { public static Camera main => null; }
    public sealed class Transform : Component { public void Rotate(float x, float y, float z) { } }

    public enum RuntimePlatform { Android }

    public static class Application
    {
        public static string persistentDataPath { get; set; }
        public static string version => "1.0";
        public static RuntimePlatform platform => RuntimePlatform.Android;
        public static bool isEditor => false;
        public static void Quit() { }
    }

    public static class SystemInfo { public static string deviceModel => "Pixel 8"; }

    public static class Time
    {
        public static float unscaledDeltaTime { get; set; }
        public static double realtimeSinceStartupAsDouble { get; set; }
    }

    public static class Debug
    {
        public static int Warnings { get; private set; }

        public static void LogWarning(object message)
        {
            Warnings++;
            Console.Error.WriteLine(message);
        }
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene { public string name => "arena"; }

    public static class SceneManager
    {
        public static Scene GetActiveScene() => new Scene();
        public static AsyncOperation LoadSceneAsync(string sceneName) => null;
    }
}

namespace Unity.Profiling
{
    public struct ProfilerCategory { public static ProfilerCategory Memory => new ProfilerCategory(); }

    public struct ProfilerRecorder : IDisposable
    {
        // Null stands for a release player, which lacks the counter.
        public static long? BytesPerFrame { get; set; }

        public bool Valid { get; private set; }
        public int Count => Valid ? 1 : throw new InvalidOperationException();
        public long LastValue => Valid ? BytesPerFrame.Value : throw new InvalidOperationException();

        public static ProfilerRecorder StartNew(ProfilerCategory category, string statName) =>
            new ProfilerRecorder { Valid = BytesPerFrame.HasValue };

        public void Dispose() => Valid = false;
    }
}

namespace UnityEngine.Networking
{
    public class UploadHandler { internal byte[] Bytes; }
    public sealed class UploadHandlerRaw : UploadHandler { public UploadHandlerRaw(byte[] data) { Bytes = data; } }
    public class DownloadHandler { public string text { get; internal set; } }
    public sealed class DownloadHandlerBuffer : DownloadHandler { }

    // It speaks real HTTP, but has finished by the time that SendWebRequest returns.
    public sealed class UnityWebRequest : IDisposable
    {
        public const string kHttpVerbPOST = "POST";

        readonly HttpWebRequest request;
        WebHeaderCollection answerHeaders;

        public UnityWebRequest(string url, string method)
        {
            request = WebRequest.CreateHttp(url);
            request.Method = method;
            request.Proxy = null;
            request.ServicePoint.Expect100Continue = false;
            request.ServicePoint.UseNagleAlgorithm = false;
        }

        public UploadHandler uploadHandler { get; set; }
        public DownloadHandler downloadHandler { get; set; }
        public int timeout { get; set; }
        public int redirectLimit { get; set; }
        public bool isDone { get; private set; }
        public long responseCode { get; private set; }
        public string error { get; private set; }

        public string GetResponseHeader(string name) => answerHeaders?[name];
        public void Dispose() { }

        public void SetRequestHeader(string name, string value)
        {
            if (name == "Content-Type")
                request.ContentType = value;
            else
                request.Headers[name] = value;
        }

        public AsyncOperation SendWebRequest()
        {
            try
            {
                using (Stream body = request.GetRequestStream())
                    body.Write(uploadHandler.Bytes, 0, uploadHandler.Bytes.Length);
                Read(request.GetResponse());
            }
            catch (WebException failure)
            {
                error = failure.Message;
                if (failure.Response != null)
                    Read(failure.Response);
            }
            isDone = true;
            return new AsyncOperation();
        }

        void Read(WebResponse response)
        {
            responseCode = (long)((HttpWebResponse)response).StatusCode;
            answerHeaders = response.Headers;
            using (var reader = new StreamReader(response.GetResponseStream()))
                downloadHandler.text = reader.ReadToEnd();
        }
    }
}
