/** One end of a socket within the room's connection. `post` sends text to the other end, or null to close. */
export function channel(post) {
  const socket = Object.assign(new EventTarget(), { readyState: 1, send: post, close, receive });
  function close() {
    if (socket.readyState === 1) post(null);
    receive(null);
  }
  function receive(data) {
    if (data === null) socket.readyState = 3;
    socket.dispatchEvent(new MessageEvent(data === null ? 'close' : 'message', { data }));
  }
  return socket;
}
