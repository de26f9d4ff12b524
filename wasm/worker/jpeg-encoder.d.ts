declare module '@cornerstonejs/codec-libjpeg-turbo-8bit/wasmjs' {
  export interface Encoder {
    /** Room for the pixels to encode. */
    getDecodedBuffer(frame: {
      width: number;
      height: number;
      bitsPerSample: 8;
      componentCount: 3;
      isSigned: false;
    }): Uint8Array;
    setQuality(quality: number): void;
    setProgressive(progressive: number): void;
    setSubSampling(subsampling: number): void;
    encode(): void;
    getEncodedBuffer(): Uint8Array;
  }
  export default function start(settings: object): Promise<{ JPEGEncoder: new () => Encoder }>;
}
