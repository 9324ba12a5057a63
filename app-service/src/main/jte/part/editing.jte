@param String home
<a class="button quiet" href="${home}/edit">Edit</a>
<a class="button quiet" href="${home}/delete">Delete</a>
