// SPDX-License-Identifier: BSD-3-Clause

#include "core/error.h"

GQuark ts_error_quark(void) {
  return g_quark_from_static_string("ts-error-quark");
}
