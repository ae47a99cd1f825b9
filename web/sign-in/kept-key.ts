/** Session storage ends with the tab, so a shared computer keeps no key once the workbench's tabs are closed. */
const KEY = 'varloom.key';
const OWNER_OF_DRAFTS = 'varloom.owner';

type Message = { type: 'key wanted' } | { type: 'signed out' } | { type: 'key'; key: string };

const otherTabs = new BroadcastChannel('varloom.session');

function listen(hear: (message: Message) => void): () => void {
  const listener = ({ data }: MessageEvent<Message>): void => hear(data);
  otherTabs.addEventListener('message', listener);
  return () => otherTabs.removeEventListener('message', listener);
}

const tell = (message: Message): void => otherTabs.postMessage(message);

listen(({ type }) => {
  const key = keptKey();
  if (type === 'key wanted' && key) tell({ type: 'key', key });
});

export function keptKey(): string | null {
  return sessionStorage.getItem(KEY);
}

/** Drafts outlast a key that has expired, but only for the same person. */
export function keepKey(key: string, owner: string): void {
  if (sessionStorage.getItem(OWNER_OF_DRAFTS) !== owner) sessionStorage.clear();
  sessionStorage.setItem(OWNER_OF_DRAFTS, owner);
  sessionStorage.setItem(KEY, key);
}

export function forgetKey(): void {
  sessionStorage.removeItem(KEY);
}

/** Lets a link open in a new tab without another sign-in. Gives a function that stops listening. */
export function askOtherTabsForKey(onKey: (key: string) => void): () => void {
  const stop = listen((message) => {
    if (message.type !== 'key') return;
    stop();
    onKey(message.key);
  });
  tell({ type: 'key wanted' });
  return stop;
}

export function signOutEveryTab(): void {
  sessionStorage.clear();
  tell({ type: 'signed out' });
}

export function onSignOutElsewhere(end: () => void): () => void {
  return listen(({ type }) => {
    if (type !== 'signed out') return;
    sessionStorage.clear();
    end();
  });
}
