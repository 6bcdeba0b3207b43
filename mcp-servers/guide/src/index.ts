export { createGuideHandlers } from "./handlers.ts";
