import type { Artifact } from "@tripmate/contracts";
import { createContext, use, type ComponentProps } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { WebLink } from "../ui/web-link.tsx";
import { Picture } from "./picture.tsx";

const ArtifactsContext = createContext<Artifact[]>([]);

/** Only the thread's own artifacts load. Loading any other address could carry text out in it. */
function Image({ src, alt }: ComponentProps<"img">) {
  const artifact = use(ArtifactsContext).find(({ url }) => url === src);
  const description = alt || "Picture";
  if (artifact) return <Picture id={artifact.id} alt={description} />;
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
export function Markdown({ text, artifacts }: { text: string; artifacts: Artifact[] }) {
  return (
    <ArtifactsContext value={artifacts}>
      <div className="markdown" dir="auto">
        <ReactMarkdown
          remarkPlugins={[[remarkGfm, { singleTilde: false }]]}
          components={COMPONENTS}
        >
          {text}
        </ReactMarkdown>
      </div>
    </ArtifactsContext>
  );
}
