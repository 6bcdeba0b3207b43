// The three addresses that a browser signs in and out by.
import type { SignInFailure } from "@tripmate/contracts";
import {
  createSessionStore,
  crossSiteRefusal,
  defineCookie,
  isFromOwnPage,
  sessionCookieFor,
  type Member,
} from "@tripmate/http";
import { messageOf, readPublicUrl, type Env, type Host } from "@tripmate/platform";
import express, { type Request, type Response, type Router } from "express";
import { z } from "zod";
import {
  ATTEMPT_MS,
  newAttempt,
  packAttempt,
  reviewIn,
  ReviewId,
  unpackAttempt,
} from "./attempt.ts";
import { memberOf } from "./claims.ts";
import type { Attempt, Provider } from "./provider.ts";
import { callbackUrlOf, type SignInSettings } from "./settings.ts";

type Outcome = SignInFailure | "ok";

const StartQuery = z.object({ review: ReviewId, afresh: z.unknown().optional() });
const CallbackQuery = z.object({ state: z.string().catch("") });

/** Of an OAuth error, only its code is logged. The rest may repeat what was sent. */
const OAuthError = z.object({ error: z.string().regex(/^\w{1,40}$/) });

export const signInUrlOf = (env: Env) => `${readPublicUrl(env)}/auth/sign-in`;

export function signInFlow({ env, store, log }: Host, settings: SignInSettings): Router {
  const publicUrl = readPublicUrl(env);
  const sessions = createSessionStore(store);
  const sessionCookie = sessionCookieFor(env);
  const attemptCookie = defineCookie(env, "tripmate_sign_in");
  let provider: Promise<Provider> | undefined;
  const loadProvider = () =>
    (provider ??= import("./provider.ts").then(({ createProvider }) =>
      createProvider(settings, callbackUrlOf(env)),
    ));

  function sendBack(response: Response, state: string, outcome: Outcome): void {
    const review = reviewIn(state);
    response.redirect(303, `${publicUrl}/${review ? `review/${review}` : ""}?sign_in=${outcome}`);
  }

  async function start(request: Request, response: Response): Promise<void> {
    const { review, afresh } = StartQuery.parse(request.query);
    const attempt = newAttempt(review);
    try {
      const address = await (await loadProvider()).addressFor(attempt, afresh !== undefined);
      attemptCookie.set(response, packAttempt(attempt), ATTEMPT_MS);
      response.redirect(303, address.href);
    } catch (error) {
      log.warn({ reason: messageOf(error) }, "the sign-in provider is unavailable");
      sendBack(response, attempt.state, "unavailable");
    }
  }

  async function identify(
    attempt: Attempt,
    request: Request,
  ): Promise<Member | { failure: SignInFailure }> {
    try {
      const { search } = new URL(request.originalUrl, publicUrl);
      const vouched = await (await loadProvider()).redeem(attempt, search);
      const member = memberOf(vouched, settings);
      if ("failure" in member) {
        const claims = Object.keys({ ...vouched.idToken, ...vouched.userInfo });
        log.warn({ ...member, claims }, "sign-in refused");
      }
      return member;
    } catch (error) {
      const code = OAuthError.safeParse(error).data?.error;
      log.warn({ reason: messageOf(error), code }, "sign-in failed");
      return { failure: code === "access_denied" ? "denied" : "failed" };
    }
  }

  async function endSession(request: Request): Promise<void> {
    const secret = sessionCookie.read(request);
    if (secret) await sessions.end(secret);
  }

  async function finish(request: Request, response: Response, state: string): Promise<Outcome> {
    const attempt = unpackAttempt(attemptCookie.read(request));
    if (attempt?.state !== state) return "expired";
    attemptCookie.clear(response);
    // Whatever comes of it, the browser must not go on as whoever it was before.
    await endSession(request);

    const member = await identify(attempt, request);
    if ("failure" in member) return member.failure;
    const secret = await sessions.start(member, settings.sessionMs);
    sessionCookie.set(response, secret, settings.sessionMs);
    log.info({ tenant: member.tenant, roles: member.person.roles }, "signed in");
    return "ok";
  }

  async function callBack(request: Request, response: Response): Promise<void> {
    const { state } = CallbackQuery.parse(request.query);
    sendBack(response, state, await finish(request, response, state));
  }

  async function signOut(request: Request, response: Response): Promise<void> {
    if (!isFromOwnPage(request, publicUrl)) throw crossSiteRefusal();
    await endSession(request);
    sessionCookie.clear(response);
    response.status(204).end();
  }

  return express
    .Router()
    .get("/auth/sign-in", start)
    .get("/auth/callback", callBack)
    .post("/auth/sign-out", signOut);
}
