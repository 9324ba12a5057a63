// Calls to the worker. The pass lives in this tab alone, and is never sent unless a script sends it.
const KEY = 'silo-pass';

export const signedIn = () => sessionStorage.getItem(KEY) !== null;

export function signOut() {
  sessionStorage.removeItem(KEY);
  location.reload();
}

async function send(method, operation, parameters = {}) {
  const form = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value !== ''));
  const response = await fetch(`api/${operation}${method === 'GET' ? `?${form}` : ''}`, {
    method,
    headers: { Authorization: `Bearer ${sessionStorage.getItem(KEY) ?? 'none'}` },
    body: method === 'GET' ? undefined : form,
  }).catch(() => {
    throw new Error('The worker does not answer.');
  });
  if (response.status === 401 && signedIn()) signOut();
  if (!response.ok) {
    const problem = await response.json().catch(() => ({}));
    throw new Error(problem.detail ?? `The worker answered with status ${response.status}.`);
  }
  return response;
}

export const get = async (operation, parameters) => (await send('GET', operation, parameters)).json();

export const post = async (operation, parameters) => (await send('POST', operation, parameters)).json();

export async function signIn(credentials) {
  sessionStorage.setItem(KEY, (await post('sign-in', credentials)).pass);
}

/** Yields the events that have arrived, often none, until the stream ends. */
export async function* events() {
  const reader = (await send('GET', 'events')).body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split('\n');
    rest = lines.pop();
    yield lines.filter(line => line).map(line => JSON.parse(line));
  }
}
