import { computed } from '@preact/signals';
import { camera } from '../../camera/feed.js';
import { project } from '../../storage/stores.js';

/** For the preview, the thumbnails and the model alike. It suits the camera until a picture or the user settles it. */
export const mirror = computed(() => project.view.mirror ?? (camera.value.status === 'on' && camera.value.facesUser));
