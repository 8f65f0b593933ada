// Files and pictures that the page makes.

/** Pixels of a PNG for each of the SVG's, which keeps it sharp on a dense screen. */
const PNG_SCALE = 2;
/** Long enough for any browser to have started the download. */
const KEPT_MILLISECONDS = 60_000;

export function download(name: string, ...parts: BlobPart[]): void {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MILLISECONDS);
}

export function addressOf(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

export async function toPng(svg: string): Promise<Blob> {
  const image = Object.assign(new Image(), { src: addressOf(svg) });
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
