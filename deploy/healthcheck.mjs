// Exits 0 if this container's process is ready. An MCP server's port is given as the argument.
import { get } from "node:http";

const host = process.env.TRIPMATE_HOST;
const port = process.argv[2] ?? process.env.TRIPMATE_OPS_PORT;

get({ host, port, path: "/readyz", agent: false }, (response) => {
  process.exitCode = response.statusCode === 200 ? 0 : 1;
  response.pipe(process.stdout);
}).on("error", (error) => {
  process.exitCode = 1;
  console.log(error.message);
});
