import { parse as parseCookies } from "cookie";
import { Client } from "./client.js";

export const PASSWORD = "correct horse battery";

/** The email address is `NAME@example.edu`. Resolves to the staff member's ID. */
export async function addStaffMember(admin, name, role) {
  const query = "mutation ($input: StaffMemberInput!) { addStaffMember(input: $input) { id } }";
  return (await admin.query(query, { input: { name, email: `${name}@example.edu`, role } })).addStaffMember.id;
}

export async function createInvitation(admin, id) {
  return (await admin.query("mutation ($id: ID!) { link: createStaffInvitation(id: $id) { url } }", { id })).link.url;
}

/** Resolves to a client that has the sign-in's token, or rejects with the server's error. */
export async function postSignInForm(serverUrl, path, form, headers = {}) {
  const init = {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(form),
  };
  const response = await fetch(`${serverUrl}/sign-in/${path}`, init);
  if (response.ok) return new Client(serverUrl, parseCookies(response.headers.get("set-cookie")).keywitness);
  const [{ message, extensions }] = (await response.json()).errors;
  throw Object.assign(new Error(message), extensions);
}

export function acceptInvitation(serverUrl, url, password = PASSWORD) {
  return postSignInForm(serverUrl, "invitation", { password }, { authorization: `Bearer ${url.split("=")[1]}` });
}

export async function signInNewStaffMember(admin, name, role) {
  const id = await addStaffMember(admin, name, role);
  return Object.assign(await acceptInvitation(admin.url, await createInvitation(admin, id)), { id });
}
