-- For wrk: asks for each path of a file in turn.
local requests = {}
local position = 0

function init(arguments)
    for path in io.lines(arguments[1]) do
        requests[#requests + 1] = wrk.format("GET", path)
    end
end

function request()
    position = position % #requests + 1
    return requests[position]
end
