// JSZip publishes no types for the class in which it keeps an entry that is already compressed.
declare module 'jszip/lib/compressedObject.js' {
  export default class CompressedObject {
    constructor(compressedSize: number, size: number, crc32: number, compression: unknown, data: Uint8Array);
  }
}

declare module 'jszip/lib/compressions.js' {
  const compressions: { DEFLATE: unknown };
  export default compressions;
}
