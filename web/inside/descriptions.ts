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
  }),
);

export const describe = (stageName: string) => descriptions.get(stageName);
