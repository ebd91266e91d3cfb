// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "views/view.h"

// Describes the selection and the range, at the top of the stats panel.
#define TS_TYPE_CHOICE_CARD (ts_choice_card_get_type())
G_DECLARE_FINAL_TYPE(TsChoiceCard, ts_choice_card, TS, CHOICE_CARD, TsView)
