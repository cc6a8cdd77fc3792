/* The images of a window. It follows the window's size, and never waits for the GPU to be idle to do so. */

#ifndef RENDER_DISPLAY_SWAPCHAIN_H
#define RENDER_DISPLAY_SWAPCHAIN_H

#include "gpu/queue.h"

typedef struct swapchain swapchain;

/* For the surface of the queue's device. Returns NULL on failure. */
swapchain *swapchain_create(gpu_queue *queue, scree_error *error);

/* Only once the queue is idle. Accepts NULL. */
void swapchain_destroy(swapchain *window);

/* It is sRGB, and never changes. */
VkFormat swapchain_format(const swapchain *window);

/* Call it before each frame. `size` is what the app believes, and becomes what the images have.
   The window system may know better, and gives 0 while the window is minimised. */
scree_status swapchain_fit(swapchain *window, VkExtent2D *size, scree_error *error);

/* Takes an image for the open submission, whose commands must have begun, and wait for it only to output
   colour. Gives NULL if the window has none to spare, or has changed since it was fitted. */
scree_status swapchain_acquire(swapchain *window, const gpu_image **image, scree_error *error);

/* Submits, and shows the acquired image, which the commands have left as a colour attachment. */
scree_status swapchain_present(swapchain *window, VkCommandBuffer commands, scree_error *error);

#endif
