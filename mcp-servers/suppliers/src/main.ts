import { serveTools } from "@tripmate/mcp-host";
import { createSupplierTools } from "./index.ts";

await serveTools({ name: "suppliers", tools: createSupplierTools });
