# The other headers of CANN that kernels include. Each only includes one of ours.
set(headers
  ascendc/host_api/tiling/template_argument.h impl/dav_c220/kernel_operator_reg_others_impl.h
  kernel_basic_intf.h kernel_common.h kernel_operator_intf.h kernel_operator_list_tensor_intf.h
  kernel_tiling/kernel_tiling.h kernel_type.h kernel_utils.h
  lib/sigmoid/kernel_operator_sigmoid_intf.h utils/debug/asc_printf.h)
foreach(name acos acosh asin asinh atan atanh ceil clamp cos cosh erf erfc exp floor fmod frac log
             power round sign sin sinh tan tanh trunc xor)
  list(APPEND headers lib/math/${name}.h lib/math/kernel_operator_${name}_intf.h adv_api/math/${name}.h)
endforeach()
foreach(name activation/geglu activation/gelu activation/sigmoid activation/silu activation/softmax
             activation/swiglu activation/swish normalization/layernorm normalization/rmsnorm
             pad/broadcast reduce/mean reduce/reduce reduce/sum)
  list(APPEND headers lib/${name}.h adv_api/${name}.h)
endforeach()

set(folder ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/ascend_emu/forwarding)
foreach(header IN LISTS headers)
  file(CONFIGURE OUTPUT ${folder}/${header} CONTENT "#include <kernel_operator.h>\n")
endforeach()
foreach(header adv_api/matmul/matmul.h adv_api/matmul/matmul_intf.h adv_api/matmul_intf.h
               lib/matmul/matmul.h lib/matmul/matmul_intf.h)
  file(CONFIGURE OUTPUT ${folder}/${header} CONTENT "#include <lib/matmul_intf.h>\n")
endforeach()
install(DIRECTORY ${folder} DESTINATION lib/tilescope/ascend_emu COMPONENT worker)
