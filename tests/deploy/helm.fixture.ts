import { join } from "node:path";
import { pathWith } from "@tripmate/testing/conda";
import { parseAllDocuments } from "yaml";
import { z } from "zod";
import { CHECKOUT, run } from "./checkout.fixture.ts";

export const CHART = join(CHECKOUT, "deploy/helm/tripmate");

const Manifest = z.looseObject({
  kind: z.string(),
  metadata: z.looseObject({ name: z.string(), labels: z.record(z.string(), z.string()) }),
});
type Manifest = z.infer<typeof Manifest>;

export async function helm(args: string[], values: object = {}): Promise<string> {
  const PATH = await pathWith({ name: "helm", packages: ["kubernetes-helm"], programs: ["helm"] });
  const running = run("helm", [...args, "--values", "-"], { env: { PATH } });
  running.child.stdin?.end(JSON.stringify(values));
  return (await running).stdout;
}

/** The manifests of a release in the namespace "travel": by kind, then by component. */
export async function render(values: object = {}, release = "blue") {
  const text = await helm(["template", release, CHART, "--namespace", "travel"], values);
  const manifests: Record<string, Record<string, Manifest>> = {};
  for (const document of parseAllDocuments(text)) {
    // Helm lets a repeated key pass, which this parser does not.
    if (document.errors[0]) throw document.errors[0];
    const manifest = Manifest.parse(document.toJS());
    const component = manifest.metadata.labels["app.kubernetes.io/component"] ?? "release";
    (manifests[manifest.kind] ??= {})[component] = manifest;
  }
  return manifests;
}
