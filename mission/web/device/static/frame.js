// Fills this frame with the page that the shell has ready for it.

{
  const fill = frameElement && Reflect.get(frameElement, "fill");
  if (fill) document.write(fill(window));
  else location.replace("../index.html");
}
