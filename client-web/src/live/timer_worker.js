// The other end of timer.js: sends each id back after its delay.
onmessage = ({ data: { id, milliseconds } }) => setTimeout(() => postMessage(id), milliseconds);
