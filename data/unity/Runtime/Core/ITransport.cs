// SPDX-License-Identifier: GPL-3.0-or-later

namespace Tare.Recorder
{
    /// <summary>How an upload ended.</summary>
    public struct Answer
    {
        /// <summary>The HTTP status, or 0 if no server answered.</summary>
        public int Status;

        /// <summary>The answer's body, or why there was no answer.</summary>
        public string Text;

        /// <summary>The header Retry-After, or null.</summary>
        public string RetryAfter;
    }

    /// <summary>Posts one batch at a time to the server. Neither call blocks or throws.</summary>
    public interface ITransport
    {
        void Send(byte[] batch);

        /// <summary>Returns false while the upload is under way, and then true once.</summary>
        bool TryTakeAnswer(out Answer answer);
    }
}
