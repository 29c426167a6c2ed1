/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/settings/setting-groups.h"

#include <glib/gi18n.h>

static const TareSettingSpec general[] = {
  { "threshold", TARE_SETTING_PERCENT, N_ ("Threshold"),
    N_ ("The smallest change that matters to you. Once set, every method’s limits follow it."), 0.5 },
  { "method", TARE_SETTING_CHOICE, N_ ("Deciding Method"),
    N_ ("Automatic takes the strongest that the data allows"),
    .choices = { N_ ("Automatic"), N_ ("Welch t-test"), N_ ("Paired bootstrap"), N_ ("Calibrated") } },
  { "confidence", TARE_SETTING_PERCENT, N_ ("Confidence"),
    N_ ("Higher means wider intervals and fewer false alarms"), 1 },
  { "exact-change", TARE_SETTING_PERCENT, N_ ("Exact Change"),
    N_ ("The smallest change that counts in figures without noise"), 0.5 },
  { NULL },
};

static const TareSettingSpec welch[] = {
  { "welch-regression", TARE_SETTING_PERCENT, N_ ("Regression Limit"),
    N_ ("A regression is surely at least this much worse"), 0.5 },
  { "welch-far-end", TARE_SETTING_PERCENT, N_ ("Far-End Limit"),
    N_ ("Or it is surely worse, and perhaps by more than this"), 0.5 },
  { "welch-improvement", TARE_SETTING_PERCENT, N_ ("Improvement Limit"),
    N_ ("An improvement is surely at least this much better"), 0.5 },
  { "trim", TARE_SETTING_PERCENT, N_ ("Trimming"), N_ ("The share of the worst values that is left out"), 1 },
  { "min-runs", TARE_SETTING_COUNT, N_ ("Minimum Runs"), N_ ("With fewer runs a verdict is provisional"), 1 },
  { NULL },
};

static const TareSettingSpec paired[] = {
  { "pair-by", TARE_SETTING_CHOICE, N_ ("Pairing"),
    N_ ("In order, the first run of one side goes with the first of the other"),
    .choices = { N_ ("As recorded"), N_ ("In order") } },
  { "run-value", TARE_SETTING_CHOICE, N_ ("Run Value"), N_ ("The one figure that stands for each run"),
    .choices = { N_ ("Automatic"), N_ ("95th percentile"), N_ ("99th percentile"), N_ ("Median"), N_ ("Mean"),
                 N_ ("Minimum") } },
  { "estimate", TARE_SETTING_CHOICE, N_ ("Estimate"),
    N_ ("How pairs are averaged; the midmean uses the middle half"),
    .choices = { N_ ("Automatic"), N_ ("Mean"), N_ ("Midmean") } },
  { "min-pairs", TARE_SETTING_COUNT, N_ ("Minimum Pairs"), N_ ("With fewer pairs a row is inconclusive"), 1 },
  { "min-coverage", TARE_SETTING_PERCENT, N_ ("Minimum Coverage"),
    N_ ("The share of its expected samples that each run must hold"), 1 },
  { "resamples", TARE_SETTING_COUNT, N_ ("Resamples"), N_ ("More give a steadier interval, and take longer"),
    500 },
  { NULL },
};

static const TareSettingSpec calibrated[] = {
  { "max-spread", TARE_SETTING_PERCENT, N_ ("Maximum Spread"),
    N_ ("If a side’s timings scatter more, a row is inconclusive"), 0.5 },
  { NULL },
};

const TareSettingGroup tare_setting_groups[] = {
  { N_ ("Verdicts"), N_ ("Changes apply at once. Until saved, they also override the rules in tare.ini."),
    general },
  { N_ ("Welch t-test"), N_ ("Decides where runs are not paired."), welch },
  { N_ ("Paired Bootstrap"), N_ ("Decides where each baseline run has a candidate run beside it."), paired },
  { N_ ("Calibrated Evidence"), N_ ("Decides for records of balanced batches."), calibrated },
  { NULL },
};
