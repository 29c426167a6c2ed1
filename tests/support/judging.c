/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "support/judging.h"

TestCase
test_case_new (void)
{
  return (TestCase){ tare_result_set_new (), tare_result_set_new (), tare_policy_new () };
}

void
test_case_clear (TestCase *test)
{
  g_clear_pointer (&test->comparison, tare_comparison_unref);
  g_clear_pointer (&test->baseline, tare_result_set_unref);
  g_clear_pointer (&test->candidate, tare_result_set_unref);
  g_clear_pointer (&test->policy, tare_policy_unref);
}

const TareRow *
test_case_judge (TestCase *test)
{
  g_autoptr (GError) error = NULL;

  g_clear_pointer (&test->comparison, tare_comparison_unref);
  test->comparison = tare_comparison_new_in_context (test->baseline, test->candidate, test->policy,
                                                     &test->context, NULL, &error);
  g_assert_no_error (error);
  return &test->comparison->rows[0];
}

void
test_case_configure (TestCase *test, const char *rule, ...)
{
  va_list arguments;

  tare_policy_begin_section (test->policy, rule);
  va_start (arguments, rule);
  for (const char *key = va_arg (arguments, const char *); key != NULL;
       key = va_arg (arguments, const char *))
    {
      g_autoptr (GError) error = NULL;

      tare_policy_set (test->policy, key, va_arg (arguments, const char *), &error);
      g_assert_no_error (error);
    }
  va_end (arguments);
}
