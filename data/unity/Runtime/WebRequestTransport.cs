// SPDX-License-Identifier: GPL-3.0-or-later

using System;
using UnityEngine.Networking;

namespace Tare.Recorder
{
    /// <summary>Uploads through UnityWebRequest, which uses each platform's own networking and certificates.</summary>
    sealed class WebRequestTransport : ITransport, IDisposable
    {
        const int TimeoutSeconds = 30;

        readonly string url;
        readonly string token;
        UnityWebRequest request;
        string refusal;

        public WebRequestTransport(string serverUrl, string token)
        {
            url = serverUrl.Trim().TrimEnd('/') + "/v1/batches";
            this.token = token;
        }

        public void Send(byte[] batch)
        {
            try
            {
                request = new UnityWebRequest(url, UnityWebRequest.kHttpVerbPOST);
                request.uploadHandler = new UploadHandlerRaw(batch);
                request.downloadHandler = new DownloadHandlerBuffer();
                request.timeout = TimeoutSeconds;
                request.redirectLimit = 0;
                request.SetRequestHeader("Content-Type", "application/json");
                if (!string.IsNullOrWhiteSpace(token))
                    request.SetRequestHeader("Authorization", "Bearer " + token.Trim());
                request.SendWebRequest();
            }
            // Unity throws on a malformed address or token, and on plain HTTP where the player forbids it.
            catch (Exception error) when (error is InvalidOperationException || error is ArgumentException || error is FormatException)
            {
                refusal = error.Message;
                Dispose();
            }
        }

        public bool TryTakeAnswer(out Answer answer)
        {
            answer = new Answer { Text = refusal };
            if (request == null)
                return true;
            if (!request.isDone)
                return false;

            answer.Status = (int)request.responseCode;
            answer.Text = answer.Status > 0 ? request.downloadHandler.text : request.error;
            answer.RetryAfter = request.GetResponseHeader("Retry-After");
            Dispose();
            return true;
        }

        public void Dispose()
        {
            request?.Dispose();
            request = null;
        }
    }
}
