import { wrap, type Remote } from "comlink";

/** A worker's functions. One that fails to load would leave every call waiting, so the page is told. */
export function connect<Api>(worker: Worker): Remote<Api> {
  worker.addEventListener("error", ({ message }) => {
    if (!message) dispatchEvent(new ErrorEvent("error", { message: "Part of Tenfold did not load." }));
  });
  return wrap<Api>(worker);
}
