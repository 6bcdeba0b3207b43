// A supplier with a company's own flats. docs/suppliers.md shows how to plug it in.
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const FLATS = [
  {
    city: "Lisbon",
    id: "flat-12",
    name: "Acme's flat in Chiado",
    price: { amount: 95, currency: "EUR" }, // for the flat, a night
    sleeps: 4,
    min_nights: 2,
    room_type: "entire",
    forbids: ["pets", "smoking"],
    at: { latitude: 38.7107, longitude: -9.1424 },
    url: "https://travel.acme.example/flats/12",
  },
];

// It also gets check_in, check_out, adults, children and currency.
const inputSchema = z.object({ place: z.object({ name: z.string() }) });

serveStdio(() => {
  const server = new McpServer({ name: "acme", version: "1.0.0" });
  server.registerTool(
    "search_stays",
    { description: "Acme's flats.", inputSchema },
    ({ place }) => {
      const options = FLATS.filter(({ city }) => city === place.name);
      return { content: [], structuredContent: { options } };
    },
  );
  return server;
});
