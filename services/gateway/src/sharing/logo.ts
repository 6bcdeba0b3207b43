import { LOGO_LIMITS, type Logo } from "@tripmate/contracts";
import { HttpProblem } from "@tripmate/http";
import { imageDimensionsFromData } from "image-dimensions";

/** Every browser shows these, and none of them can hold a script, as SVG can. */
const TYPES = new Set(["png", "jpeg", "gif", "webp"]);

const refusal = (detail: string) => new HttpProblem(400, "invalid_logo", detail);

/** Goes by the bytes alone, whatever the file's name or stated type. */
export function readLogo(bytes: Buffer): Logo {
  const picture = imageDimensionsFromData(bytes);
  if (!picture || !TYPES.has(picture.type)) {
    throw refusal(
      "The logo must be the file of a PNG, JPEG, GIF or WebP picture. Save an SVG or a PDF as PNG first.",
    );
  }
  const { type, width, height } = picture;
  const most = LOGO_LIMITS.pixelsASide;
  if (Math.min(width, height) < 1 || Math.max(width, height) > most) {
    throw refusal(`The logo is ${width} × ${height} pixels, and each side must be 1 to ${most}.`);
  }
  return { data_url: `data:image/${type};base64,${bytes.toString("base64")}`, width, height };
}
