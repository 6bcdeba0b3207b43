// Imported before any schema: zod would otherwise try `eval`, which the security policy forbids.
import { z } from "zod";

z.config({ jitless: true });
