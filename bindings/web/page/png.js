// A PNG's stored values. The browser decodes it, but sees no chunk that would change them, and the
// pixels do not pass through a canvas, which would round them by multiplying with alpha.

const signature = [137, 80, 78, 71, 13, 10, 26, 10];
const pixelChunks = ["IHDR", "PLTE", "tRNS", "IDAT", "IEND"];

/** @param {Uint8Array} bytes */
export function isPng(bytes) {
  return signature.every((byte, i) => bytes[i] === byte);
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {(width: number, height: number) => void} checkSize throws before memory is taken
 */
export async function decodePng(bytes, checkSize) {
  const bitmap = await createImageBitmap(barePng(bytes, checkSize), {
    premultiplyAlpha: "none",
    colorSpaceConversion: "none",
  }).catch(() => {
    throw new Error("it is a damaged PNG");
  });
  const { width, height } = bitmap;
  const data = new Uint8ClampedArray(width * height * 4);
  const frame = new VideoFrame(bitmap, { timestamp: 0 });
  const blueFirst = frame.format?.startsWith("BGR");
  const opaque = frame.format?.endsWith("X");
  // Asking for RGBA here would go by way of a canvas.
  await frame.copyTo(data).finally(() => {
    frame.close();
    bitmap.close();
  });
  for (let i = 0; i < data.length; i += 4) {
    const first = data[i];
    if (blueFirst) {
      data[i] = data[i + 2];
      data[i + 2] = first;
    }
    if (opaque) data[i + 3] = 255;
  }
  return { width, height, data };
}

/**
 * The file without its gamma, profile, orientation and animation.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {(width: number, height: number) => void} checkSize
 */
function barePng(bytes, checkSize) {
  const view = new DataView(bytes.buffer);
  const kept = [bytes.subarray(0, signature.length)];
  for (let at = signature.length, name = ""; name !== "IEND";) {
    const end = at + 12 + (at + 12 <= bytes.length ? view.getUint32(at) : 0);
    if (end > bytes.length) throw new Error("it is a PNG that has been cut short");
    name = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    if (name === "IHDR" && end - at > 20)
      checkSize(view.getUint32(at + 8), view.getUint32(at + 12));
    if (pixelChunks.includes(name)) kept.push(bytes.subarray(at, end));
    at = end;
  }
  return new Blob(kept, { type: "image/png" });
}
