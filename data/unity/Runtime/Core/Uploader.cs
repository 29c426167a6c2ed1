// SPDX-License-Identifier: GPL-3.0-or-later

using System;
using System.Globalization;
using System.IO;

namespace Tare.Recorder
{
    /// <summary>
    /// Empties a spool into a server, oldest batch first. It has no thread and no clock: all happens in
    /// <see cref="Tick"/>, so a caller that is recording simply does not call it.
    /// </summary>
    public sealed class Uploader
    {
        const double FirstDelaySeconds = 2;
        const double LongestDelaySeconds = 300;

        readonly Spool spool;
        readonly ITransport transport;
        readonly Action<string> warn;
        readonly Random jitter = new Random(Guid.NewGuid().GetHashCode());
        SpooledBatch underWay;
        double delaySeconds = FirstDelaySeconds;
        double nextTrySeconds = double.NegativeInfinity;

        /// <param name="warn">Is told, in a sentence, of each upload that failed.</param>
        public Uploader(Spool spool, ITransport transport, Action<string> warn)
        {
            this.spool = spool;
            this.transport = transport;
            this.warn = warn;
        }

        /// <summary>Takes the next step, if one is due. Otherwise it allocates nothing and leaves the disk alone.</summary>
        /// <param name="nowSeconds">From a clock that never goes back.</param>
        public void Tick(double nowSeconds)
        {
            try
            {
                if (underWay == null)
                    SendIfDue(nowSeconds);
                else if (transport.TryTakeAnswer(out Answer answer))
                    Settle(answer, nowSeconds);
            }
            catch (Exception error) when (error is IOException || error is UnauthorizedAccessException)
            {
                warn("The spool cannot be used: " + error.Message);
                BackOff(nowSeconds, null);
            }
        }

        void SendIfDue(double nowSeconds)
        {
            if (spool.Waiting == 0 || nowSeconds < nextTrySeconds)
                return;

            underWay = spool.ReadOldest();
            if (underWay != null)
                transport.Send(underWay.Body);
        }

        void Settle(Answer answer, double nowSeconds)
        {
            SpooledBatch batch = underWay;
            string text = answer.Text ?? "";

            underWay = null;
            // A network's sign-in page answers 200 too, but does not name the batch.
            if ((answer.Status == 200 || answer.Status == 202) && text.Contains(batch.Id))
            {
                spool.Remove(batch);
                delaySeconds = FirstDelaySeconds;
            }
            else if (answer.Status == 400 || answer.Status == 409 || answer.Status == 413 || answer.Status == 415)
            {
                spool.Reject(batch);
                warn($"The batch {batch.Id} was refused and moved aside (status {answer.Status}): {text}");
            }
            else
            {
                BackOff(nowSeconds, answer.RetryAfter);
                warn($"The batch {batch.Id} was not delivered and will be sent again (status {answer.Status}): {text}");
            }
        }

        // The jitter keeps devices that lost the server together from coming back together.
        void BackOff(double nowSeconds, string retryAfter)
        {
            int.TryParse(retryAfter, NumberStyles.None, CultureInfo.InvariantCulture, out int askedSeconds);
            nextTrySeconds = nowSeconds + Math.Min(askedSeconds, LongestDelaySeconds) + delaySeconds * (1 + jitter.NextDouble()) / 2;
            delaySeconds = Math.Min(2 * delaySeconds, LongestDelaySeconds);
        }
    }
}
