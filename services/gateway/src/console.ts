import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import compression from "compression";
import express, { type RequestHandler, type Router } from "express";

/** The console's built files, which the bundle puts beside the gateway's own. */
const FILES = fileURLToPath(new URL("../assets/console", import.meta.url));

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "connect-src 'self'",
  // The assistant's pictures need the key, so the page fetches them into blobs. A logo is data.
  "img-src 'self' blob: data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

/** Tells a page where sign-in starts, which saves it a request. A parsed URL has no quotation mark. */
const signInTag = (url: string) => `<meta name="tripmate-sign-in" content="${new URL(url).href}">`;

function page(file: string, signInUrl: string | null, publicPath = ""): RequestHandler {
  const head = signInUrl ? signInTag(signInUrl) : "";
  return async (_request, response) => {
    const built = await readFile(`${FILES}/${file}`, "utf8");
    const html = built.replace("</head>", (end) => head + end);
    response.setHeader("content-security-policy", POLICY);
    // At "/travel", with no final slash, a relative link would leave the public path.
    response.send(publicPath ? html.replaceAll('"./', () => `"${publicPath}/`) : html);
  };
}

/** Each has a hash of its content in its path. */
const hashedFiles = express.static(`${FILES}/static`, {
  index: false,
  redirect: false,
  setHeaders: (response) =>
    void response.setHeader("cache-control", "public, max-age=31536000, immutable"),
});

/** The console at `/` and the review page. Any other path is left to the API. */
export function consolePages(publicPath: string, signInUrl: string | null): Router {
  return (
    express
      // The pages' links are relative, so a trailing slash would break them.
      .Router({ strict: true })
      .get("/", page("index.html", signInUrl, publicPath))
      .get("/review/:id", page("review/index.html", signInUrl))
      .get("/review/:id/", (request, response) =>
        response.redirect(`../${encodeURIComponent(request.params.id)}`),
      )
      .use("/static", compression(), hashedFiles)
  );
}
