// An artifact's address needs a key, so a link to it would open an error and not the picture.
import type { Element, Root } from "hast";
import { visit } from "unist-util-visit";

const ARTIFACT_ADDRESS = /(?:^|\/)(art_[0-9a-f]{32}_[0-9a-f]{16})(?:$|[/?#.])/;

/** Whatever the host: a picture is fetched by its id alone, and from the gateway alone. */
export const artifactIdIn = (address: unknown) =>
  typeof address === "string" ? ARTIFACT_ADDRESS.exec(address)?.[1] : undefined;

function element(tagName: string, properties: Element["properties"], ...children: Element[]) {
  return { type: "element", tagName, properties, children } satisfies Element;
}

const pictureOf = (id: string) => element("img", { src: id });

/**
 * A rehype plugin that shows each artifact once: where it is first embedded, or else where it is
 * first linked. Those of `madeIds` that the text never gets to come at its end.
 */
export function placePictures(madeIds: string[]) {
  return (tree: Root): void => {
    const placed = new Set<string>();
    function isFirstMention(id: string): boolean {
      const isFirst = !placed.has(id);
      placed.add(id);
      return isFirst;
    }

    visit(tree, { type: "element", tagName: "img" }, (image: Element) => {
      const id = artifactIdIn(image.properties["src"]);
      if (!id) return;
      if (isFirstMention(id)) image.properties["src"] = id;
      else Object.assign(image, element("span", {}));
    });
    visit(tree, { type: "element", tagName: "a" }, (link: Element) => {
      const id = artifactIdIn(link.properties["href"]);
      if (!id) return;
      const label = link.children.filter(
        (child) => child.type !== "text" || !artifactIdIn(child.value),
      );
      const children = isFirstMention(id) ? [...label, pictureOf(id)] : label;
      Object.assign(link, element("span", {}), { children });
    });
    for (const id of madeIds.filter(isFirstMention)) {
      tree.children.push(element("p", {}, pictureOf(id)));
    }
  };
}
