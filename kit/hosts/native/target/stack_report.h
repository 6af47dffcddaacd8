/* Turns the stack that a worker took into lines of the plugin's source. */
#ifndef AWC_HOSTS_NATIVE_TARGET_STACK_REPORT_H
#define AWC_HOSTS_NATIVE_TARGET_STACK_REPORT_H

#include "hosts/native/target/symbols.h"

/* If the stack is about the failure, adds it to the listing, and places the failure at its top. */
void awc_report_stack(awc_symbols *symbols, awc_observation *observation);

#endif
