// Read what packing.py wrote: plain values, and columns of whole numbers.

async function unpack(id) {
  const element = document.getElementById(id);
  const packed = new Blob([fromBase64(element.textContent)]);
  const stream = packed.stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let at = 4 + new DataView(bytes.buffer).getUint32(0, true);
  const [values, layout] = JSON.parse(new TextDecoder().decode(bytes.subarray(4, at)));
  const columns = {};
  for (const [name, length, least, width] of layout) {
    const column = (columns[name] = new Int32Array(length).fill(least));
    for (let plane = 0; plane < width; plane++, at += length) {
      for (let i = 0; i < length; i++) column[i] += bytes[at + i] << (8 * plane);
    }
  }
  return [values, columns];
}

function fromBase64(text) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
  const chars = atob(text),
    bytes = new Uint8Array(chars.length);
  for (let i = 0; i < chars.length; i++) bytes[i] = chars.charCodeAt(i);
  return bytes;
}

// Running totals from 0: of counts, where each owner's items start, and where the last one's end.
function startsOf(counts, between = 0) {
  const starts = new Int32Array(counts.length + 1);
  for (let i = 0; i < counts.length; i++) starts[i + 1] = starts[i] + counts[i] + between;
  return starts;
}

const range = (start, stop) => Array.from({ length: stop - start }, (_, i) => start + i);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
