import { createHmac, timingSafeEqual } from "node:crypto";
import type { Links } from "@tripmate/contracts";

/** What a link allows: reading and deciding one approval, as one named approver or as anyone. */
export interface Grant {
  approvalId: string;
  /** A position among the approvers, so that no name appears in a URL. */
  approver: number | null;
  /** How often the approval had been reassigned, if at all. A later reassignment ends the link. */
  reassigned?: number;
  /** In seconds since the epoch. */
  expires: number;
}

export interface LinkSigner {
  sign(grant: Grant): Links;
  /** Null unless the token was signed for this approval. The caller checks `expires`. */
  verify(approvalId: string, token: string): Grant | null;
  /** HMAC-SHA-256 in hex, under the newest secret. No link's message begins as these do. */
  digest(message: `decision:${string}`): string;
}

const TOKEN =
  /^(?<expires>\d{1,12})\.(?<who>any|\d{1,2})(-(?<reassigned>\d{1,2}))?\.(?<signature>[\w-]{43})$/;

function tokenFor({ approvalId, approver, reassigned, expires }: Grant, secret: string): string {
  const claims = `${expires}.${approver ?? "any"}${reassigned ? `-${reassigned}` : ""}`;
  const signature = createHmac("sha256", secret).update(`${approvalId}.${claims}`);
  return `${claims}.${signature.digest("base64url")}`;
}

/** Signs with the first secret and accepts them all, which is how secrets rotate. */
export function createLinkSigner(baseUrl: string, secrets: [string, ...string[]]): LinkSigner {
  return {
    sign(grant) {
      const token = tokenFor(grant, secrets[0]);
      return {
        resume_url: `${baseUrl}/v1/approvals/${grant.approvalId}/resume?token=${token}`,
        // A fragment reaches no server's log and no Referer header.
        review_url: `${baseUrl}/review/${grant.approvalId}#token=${token}`,
      };
    },
    digest: (message) => createHmac("sha256", secrets[0]).update(message).digest("hex"),
    verify(approvalId, token) {
      const { expires, who, reassigned } = TOKEN.exec(token)?.groups ?? {};
      if (!expires) return null;
      const grant = {
        approvalId,
        approver: who === "any" ? null : Number(who),
        ...(reassigned && { reassigned: Number(reassigned) }),
        expires: Number(expires),
      };
      const given = Buffer.from(token);
      const signed = secrets
        .map((secret) => Buffer.from(tokenFor(grant, secret)))
        .some((expected) => expected.length === given.length && timingSafeEqual(expected, given));
      return signed ? grant : null;
    },
  };
}
