#!/usr/bin/env node
// Checks a response's receipt ids, signatures and seal, from docs/receipts.md alone and with no dependency.
// It does not replay calculations or check figures; `tool-receipts verify` does.
//
//     node verify.mjs RESPONSE.json KEYS.json
import { createHash, createPublicKey, verify } from "node:crypto";
import { readFileSync } from "node:fs";

// RFC 8785 is JavaScript's own spelling of strings and numbers, with keys in UTF-16 order.
function canonical(value) {
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  const members = Object.keys(value).sort().map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`);
  return `{${members.join(",")}}`;
}

const sha256 = (data) => createHash("sha256").update(data).digest("hex");
const bytes = (base64) => Buffer.from(base64, "base64");

function demand(condition, reason) {
  if (!condition) throw new Error(reason);
}

function holds(publicKey, message, signature) {
  const key = createPublicKey({ key: bytes(publicKey), format: "der", type: "spki" });
  return verify("sha256", Buffer.from(message), key, bytes(signature));
}

function checkSignature(keys, use, message, signature, name) {
  const trusted = keys.find((key) => key.use === use && sha256(bytes(key.public_key)) === signature.key_id);
  demand(trusted, `${name} is not signed by a trusted ${use} key`);
  demand(signature.algorithm === "ECDSA_P256_SHA256", `${name} names an unknown algorithm`);
  demand(holds(trusted.public_key, message, signature.value), `the signature of ${name} does not hold`);
}

function check(response, keys) {
  for (const { id, signature, ...content } of response.tool_receipts) {
    demand(sha256(canonical(content)) === id, `receipt ${id} has been changed`);
    checkSignature(keys, "receipt", `tool-receipt/v1:${id}`, signature, `receipt ${id}`);
  }
  demand(response.seal, "the response has no seal");
  const { format, sealed_at, certificate, signature } = response.seal;
  demand(format === 1, "the seal has an unknown format");
  const { signature: certified, ...terms } = certificate;
  checkSignature(keys, "seal", `tool-receipt-seal-key/v1:${sha256(canonical(terms))}`, certified, "the certificate");
  demand(terms.not_before <= sealed_at && sealed_at <= terms.not_after, "the seal is outside its certificate's term");
  const covered = { ...response, tool_receipts: response.tool_receipts.map(({ id }) => id), seal: { format, sealed_at } };
  demand(holds(terms.public_key, `tool-receipt-seal/v1:${sha256(canonical(covered))}`, signature), "the seal does not hold");
}

try {
  const [response, keyFile] = process.argv.slice(2).map((path) => JSON.parse(readFileSync(path, "utf8")));
  demand(keyFile, "usage: node verify.mjs RESPONSE.json KEYS.json");
  check(response, keyFile.keys);
  console.log("OK");
} catch (error) {
  console.log(`FAILED: ${error.message}`);
  process.exitCode = 1;
}
