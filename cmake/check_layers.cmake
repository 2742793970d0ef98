# Fails the build if a source file includes a header against the direction of the layers.

# Each of these may use itself and those before it.
set(layers
  model/base model/parts model/design model/recipe model/fabric model/cabling model/bill model/site model/edit
  model/traffic model/pattern model/training model/workload model/reliability model/analysis model/options model/report
  model/story model/exchange model/handover model/importing widgets/files widgets/controls widgets/paint widgets/document widgets/views)
# Every other folder of widgets/ is a feature. It may use itself and the layers, but no other feature.

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)
file(GLOB_RECURSE sources RELATIVE ${root} ${root}/model/*.h ${root}/model/*.cpp ${root}/widgets/*.h ${root}/widgets/*.cpp)
foreach(source IN LISTS sources)
  string(REGEX MATCH "^[a-z]+/[a-z_]+" own ${source})
  list(FIND layers ${own} place)
  if(place GREATER_EQUAL 0)
    list(SUBLIST layers 0 ${place} allowed)
  elseif(own MATCHES "^widgets")
    set(allowed ${layers})
  else()
    message(SEND_ERROR "${own} needs a place among the layers in cmake/check_layers.cmake")
  endif()
  file(STRINGS ${root}/${source} includes REGEX "^#include \"")
  list(TRANSFORM includes REPLACE "^#include \"([a-z]+/[a-z_]+)/.*" "\\1")
  list(REMOVE_ITEM includes ${own} ${allowed})
  if(includes)
    message(SEND_ERROR "${source} may not use ${includes}")
  endif()
endforeach()
