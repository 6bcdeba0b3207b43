import type { ComponentProps } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { WebLink } from "../ui/web-link.tsx";
import { Picture } from "./picture.tsx";
import { artifactIdIn, placePictures } from "./place-pictures.ts";

/** Only artifacts load. Loading any other address could carry text out in it. */
function Image({ src, alt }: ComponentProps<"img">) {
  const id = artifactIdIn(src);
  const description = alt || "Picture";
  if (id) return <Picture id={id} alt={description} />;
  return <WebLink url={src}>[{description}]</WebLink>;
}

const COMPONENTS: Components = {
  img: Image,
  a: ({ href, children }) => <WebLink url={href}>{children}</WebLink>,
  // The page has the first two levels.
  h1: "h3",
  h2: "h3",
  // What scrolls sideways must be within the keyboard's reach.
  pre: ({ children }) => <pre tabIndex={0}>{children}</pre>,
  table: ({ children }) => (
    <div className="scroller" tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
  input: ({ checked }) => (checked ? "☑" : "☐"),
};

/** Renders to elements. HTML in the text is shown as the text that it is. */
export function Markdown({ text, pictureIds }: { text: string; pictureIds: string[] }) {
  return (
    <div className="markdown" dir="auto">
      <ReactMarkdown
        remarkPlugins={[[remarkGfm, { singleTilde: false }]]}
        rehypePlugins={[[placePictures, pictureIds]]}
        components={COMPONENTS}
      >
        {text}
      </ReactMarkdown>
    </div>
  );
}
