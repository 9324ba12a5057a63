@import dev.silovator.app.web.Words
@param long value
@param String label
@param String id = null
<div><dt>${value == 1 ? label.replaceFirst("s\\b", "") : label}</dt><dd id="${id}">${Words.number(value)}</dd></div>
