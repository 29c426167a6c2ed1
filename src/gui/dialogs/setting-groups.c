/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/dialogs/setting-groups.h"

#include <glib/gi18n.h>

#define PERCENT(key, field) key, offsetof (TareSettings, field), TARE_SETTING_PERCENT
#define COUNT(key, field) key, offsetof (TareSettings, field), TARE_SETTING_COUNT
#define CHOICE(key, field) key, offsetof (TareSettings, field), TARE_SETTING_CHOICE

static const TareSettingChoice methods[] = {
  [TARE_METHOD_NONE] = { "auto", N_ ("Automatic") },
  [TARE_METHOD_WELCH] = { "welch", N_ ("Welch t-test") },
  [TARE_METHOD_PAIRED] = { "paired", N_ ("Paired bootstrap") },
  [TARE_METHOD_CALIBRATED] = { "calibrated", N_ ("Calibrated") },
  { NULL },
};

static const TareSettingChoice run_values[] = {
  [TARE_RUN_VALUE_AUTO] = { "auto", N_ ("Automatic") },
  [TARE_RUN_VALUE_P95] = { "p95", N_ ("95th percentile") },
  [TARE_RUN_VALUE_MEDIAN] = { "median", N_ ("Median") },
  [TARE_RUN_VALUE_MEAN] = { "mean", N_ ("Mean") },
  [TARE_RUN_VALUE_MIN] = { "min", N_ ("Minimum") },
  { NULL },
};

static const TareSettingChoice estimates[] = {
  [TARE_ESTIMATE_AUTO] = { "auto", N_ ("Automatic") },
  [TARE_ESTIMATE_MEAN] = { "mean", N_ ("Mean") },
  [TARE_ESTIMATE_MIDMEAN] = { "midmean", N_ ("Midmean") },
  { NULL },
};

static const TareSettingSpec general[] = {
  { PERCENT ("threshold", threshold), N_ ("Threshold"), N_ ("The smallest change that matters to you"), 0,
    1000, 0.5 },
  { CHOICE ("method", method), N_ ("Deciding Method"),
    N_ ("Automatic takes the strongest that the data allows"), .choices = methods },
  { PERCENT ("confidence", confidence), N_ ("Confidence"),
    N_ ("Higher means wider intervals and fewer false alarms"), 50, 99.9, 1 },
  { PERCENT ("exact-change", exact_change), N_ ("Exact Change"),
    N_ ("The smallest change that counts in figures without noise"), 0, 1000, 0.5 },
  { NULL },
};

static const TareSettingSpec welch[] = {
  { PERCENT ("welch-regression", welch_regression), N_ ("Regression Limit"),
    N_ ("A regression is surely at least this much worse"), 0, 1000, 0.5 },
  { PERCENT ("welch-far-end", welch_far_end), N_ ("Far-End Limit"),
    N_ ("Or it is surely worse, and perhaps by more than this"), 0, 1000, 0.5 },
  { PERCENT ("welch-improvement", welch_improvement), N_ ("Improvement Limit"),
    N_ ("An improvement is surely at least this much better"), 0, 1000, 0.5 },
  { PERCENT ("trim", trim), N_ ("Trimming"), N_ ("The share of the worst values that is left out"), 0, 40,
    1 },
  { COUNT ("min-runs", min_runs), N_ ("Minimum Runs"), N_ ("With fewer runs a verdict is provisional"), 2,
    1000, 1 },
  { NULL },
};

static const TareSettingSpec paired[] = {
  { CHOICE ("run-value", run_value), N_ ("Run Value"), N_ ("The one figure that stands for each run"),
    .choices = run_values },
  { CHOICE ("estimate", estimate), N_ ("Estimate"),
    N_ ("How pairs are averaged; the midmean uses the middle half"), .choices = estimates },
  { COUNT ("min-pairs", min_pairs), N_ ("Minimum Pairs"), N_ ("With fewer pairs a row is inconclusive"), 2,
    10000, 1 },
  { PERCENT ("min-coverage", min_coverage), N_ ("Minimum Coverage"),
    N_ ("The share of its expected samples that each run must hold"), 0, 100, 1 },
  { COUNT ("resamples", resamples), N_ ("Resamples"), N_ ("More give a steadier interval, and take longer"),
    100, 100000, 500 },
  { NULL },
};

static const TareSettingSpec calibrated[] = {
  { PERCENT ("max-spread", max_spread), N_ ("Maximum Spread"),
    N_ ("If a side’s timings scatter more, a row is inconclusive"), 0, 100, 0.5 },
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
