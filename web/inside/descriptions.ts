/** By the name that the model gives a stage. A stage that is not here shows with its name alone. */
const descriptions = new Map(
  Object.entries({
    picture: 'All that the model sees of the frame.',
    'light normalisation': 'Each pixel against its surroundings, so that lamps and shadows matter less.',
    filters: 'Small patterns, learned from pictures without labels. Each makes one of the maps below.',
    convolution: 'How well each filter fits at each pixel. Amber is a match, and blue its opposite.',
    normalised: 'At each pixel, the filters’ strengths relative to one another.',
    thresholded: 'Responses weaker than the pixel’s average are dropped.',
    'soft convolution': 'What is left, normalised again: a few filters speak for each place.',
    '2×2 max-pooling': 'The strongest of four neighbours, so that a small shift changes little.',
    '2×2 mean': 'Smoothed a little further.',
    '3D max-pooling': 'The strongest response of each pair of filters, among four neighbours.',
    'colour cells': 'The average colour of each small cell, and how much it varies.',
    'window descriptor': 'Each place described together with its neighbours, in a few numbers.',
    words: 'Each place gets the nearest word of a learned vocabulary. One colour is one word.',
    'stride 4': 'The general network’s first maps: edges and patches of colour.',
    'stride 8': 'Corners, curves and textures, made from the maps above.',
    'stride 16': 'Parts of things, such as a rim or a fingertip.',
    'first filters': 'The general network’s first patterns, each in red, green and blue.',
    'last layer': 'Whole things and their arrangement. Each cell draws on most of the picture.',
    'contrast normalisation': 'The picture in grey, with the same contrast everywhere.',
    dictionary: 'Patterns learned without labels, a few of which can rebuild any part of this stage’s input.',
    'encoder filters': 'Learned to tell in one pass where each pattern is needed. Each makes one of this stage’s maps.',
    'rectified encoder': 'How strongly each filter responds at each place, whatever the sign.',
    pooled: 'Evened out and averaged over small areas, so that a small shift changes little.',
    network: 'The last stage’s maps, evened out and averaged: all that the network passes on.',
  }),
);

/** The stages of a convolutional network repeat, as "stage 1 pooled" and "stage 2 pooled". */
export const describe = (stageName: string) => descriptions.get(stageName.replace(/^stage \d+ /, ''));
