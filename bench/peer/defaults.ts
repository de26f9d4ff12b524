/** What Teachable Machine's site trains with unless told otherwise. */
export const PEER_TRAINING = { denseUnits: 100, epochs: 50, learningRate: 0.001, batchSize: 16 };
