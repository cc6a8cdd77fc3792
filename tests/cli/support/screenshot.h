/* Pictures that a program wrote. */

#ifndef CLI_SUPPORT_SCREENSHOT_H
#define CLI_SUPPORT_SCREENSHOT_H

#include <stdint.h>

/* A PNG in the scratch folder: of this size, opaque, and with the colours of a real scene. */
void assert_screenshot_is_varied(const char *name, uint32_t width, uint32_t height);

#endif
