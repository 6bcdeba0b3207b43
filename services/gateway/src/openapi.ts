import { ApiEvent, Problem, ROUTES, WebhookEventType, type Route } from "@tripmate/contracts";
import { z } from "zod";

type Json = Record<string, unknown>;

const EVENT_STREAM = "text/event-stream";
const FORM = "application/x-www-form-urlencoded";
const TEXT = { type: "string" };

function describeHeaders(meanings: Readonly<Record<string, string>> = {}): Json {
  const headers = Object.entries(meanings);
  return Object.fromEntries(
    headers.map(([name, description]) => [name, { description, schema: TEXT }]),
  );
}

/** Turns zod schemas into JSON Schema, collecting the named ones as components. */
class Schemas {
  readonly components: Json = {};

  of(schema: z.ZodType): Json {
    // As input, objects stay open to new fields, which replies may gain.
    const generated = z.toJSONSchema(z.object({ schema }), { io: "input" });
    const text = JSON.stringify(generated).replaceAll("#/$defs/", "#/components/schemas/");
    const { $defs, properties } = JSON.parse(text) as {
      $defs?: Json;
      properties: { schema: Json };
    };
    Object.assign(this.components, $defs);
    return properties.schema;
  }

  content(type: string, schema: z.ZodType, example?: unknown): Json {
    return { [type]: { schema: this.of(schema), example } };
  }

  /** One message of a stream. */
  eventFrame(): Json {
    const data = {
      ...TEXT,
      contentMediaType: "application/json",
      contentSchema: this.of(ApiEvent),
    };
    return {
      type: "object",
      properties: { id: TEXT, event: TEXT, data },
      required: ["id", "event", "data"],
    };
  }

  parameters(where: string, fields: Record<string, z.ZodType> = {}): Json[] {
    return Object.entries(fields).map(([name, field]) => ({
      name,
      in: where,
      required: !field.safeParse(undefined).success,
      schema: this.of(field),
    }));
  }
}

function describeReplies(route: Route, schemas: Schemas): Json {
  const content = {
    ...(route.response && schemas.content("application/json", route.response)),
    ...Object.fromEntries(
      (route.produces ?? []).map((type) => [
        type,
        { schema: type === EVENT_STREAM ? schemas.eventFrame() : TEXT },
      ]),
    ),
  };
  const problem = (description: string) => ({
    description,
    headers: describeHeaders({ "Retry-After": "With 429 and 503: the seconds to wait" }),
    content: schemas.content("application/problem+json", Problem),
  });
  return {
    [route.status]: {
      description: "Success",
      headers: describeHeaders(route.replyHeaders),
      ...(route.status !== 204 && { content }),
    },
    ...(route.produces?.includes(EVENT_STREAM) && {
      204: { description: "It has ended, and every event has been seen" },
    }),
    "4XX": problem("Refused. `code` says why"),
    503: problem("Unavailable for now. Try again after Retry-After"),
  };
}

const FILE = { type: "string", format: "binary", minLength: 1 };

const UPLOAD_CONTENT = {
  "text/plain": { schema: { type: "string", minLength: 1 } },
  "application/octet-stream": { schema: FILE },
  "multipart/form-data": {
    schema: { type: "object", properties: { file: FILE }, required: ["file"] },
  },
};

function describeOperation(operationId: string, route: Route, schemas: Schemas): Json {
  const pathNames = route.path.match(/(?<=\{)\w+/g) ?? [];
  const roles = `Roles: ${route.roles.join(", ")}${route.signedLink ? "; or a signed link" : ""}.`;
  return {
    operationId,
    summary: route.summary,
    description: [route.description, roles].filter(Boolean).join("\n\n"),
    tags: [route.path.split("/")[2]],
    security: [{ apiKey: [] }, { session: [] }, ...(route.signedLink ? [{ signedLink: [] }] : [])],
    parameters: [
      ...schemas.parameters(
        "path",
        Object.fromEntries(pathNames.map((name) => [name, z.string()])),
      ),
      ...schemas.parameters("query", route.query?.shape),
      ...schemas.parameters("header", route.headers?.shape),
    ],
    ...(route.body && {
      requestBody: {
        required: !route.body.safeParse({}).success,
        content: {
          ...schemas.content("application/json", route.body, route.example),
          ...(route.takesForms && schemas.content(FORM, route.body, route.example)),
        },
      },
    }),
    ...(route.uploadBytes && {
      requestBody: {
        required: true,
        content: UPLOAD_CONTENT,
      },
    }),
    responses: describeReplies(route, schemas),
  };
}

/** The OpenAPI 3.1 document, from the route table that the servers themselves run on. */
export function describeApi(publicPath = ""): Json {
  const schemas = new Schemas();
  const paths: Record<string, Json> = {};
  for (const [name, route] of Object.entries<Route>(ROUTES)) {
    (paths[route.path] ??= {})[route.method] = describeOperation(name, route, schemas);
  }
  const event = {
    summary: "An event, signed as Standard Webhooks specifies",
    description: `Types: ${WebhookEventType.options.join(", ")}.`,
    requestBody: { content: schemas.content("application/json", ApiEvent) },
    responses: { "2XX": { description: "Received. Anything else is retried for a day" } },
  };
  return {
    openapi: "3.1.0",
    info: {
      title: "TripMate",
      version: "1",
      description: "Replies may gain fields, and enums may gain values.",
      license: { name: "MIT", identifier: "MIT" },
    },
    servers: [{ url: publicPath || "/" }],
    paths,
    webhooks: { event: { post: event } },
    components: {
      schemas: schemas.components,
      securitySchemes: {
        apiKey: { type: "http", scheme: "bearer" },
        session: {
          type: "apiKey",
          in: "cookie",
          name: "tripmate_session",
          description:
            "From sign-in with OpenID Connect, which starts at /auth/sign-in and is ended by a POST " +
            "to /auth/sign-out. It works only from the fleet's own pages. Over https its name has " +
            "the prefix __Host-, or __Secure- under a path.",
        },
        signedLink: { type: "apiKey", in: "query", name: "token" },
      },
    },
  };
}
