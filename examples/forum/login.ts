// A PLACEHOLDER for your own login. It has no passwords and trusts its cookie: never expose it to a network.
import { parse } from "cookie";
import type { Request, RequestHandler } from "express";
import { PEOPLE, type Person } from "./course.js";

const COOKIE_NAME = "forum-stand-in";

export function findCurrentPerson(request: Request): Person | undefined {
  const id = parse(request.headers.cookie ?? "")[COOKIE_NAME];
  return PEOPLE.find((person) => person.id === id);
}

export const logIn: RequestHandler = (request, response) => {
  response.cookie(COOKIE_NAME, String(request.body?.id), { httpOnly: true, sameSite: "lax" }).redirect(303, "/");
};
