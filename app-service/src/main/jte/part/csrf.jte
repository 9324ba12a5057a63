@import dev.silovator.app.web.Frame
@param Frame frame
<input type="hidden" name="_csrf" value="${frame.csrf()}">
