<a:theme xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" name="Fabricscape"><a:themeElements>
<a:clrScheme name="Fabricscape">
  <a:dk1><a:srgbClr val="{{dark}}"/></a:dk1>
  <a:lt1><a:srgbClr val="{{light}}"/></a:lt1>
  <a:dk2><a:srgbClr val="{{dark2}}"/></a:dk2>
  <a:lt2><a:srgbClr val="{{light2}}"/></a:lt2>
  <a:accent1><a:srgbClr val="{{scaleOut}}"/></a:accent1>
  <a:accent2><a:srgbClr val="{{scaleUp}}"/></a:accent2>
  <a:accent3><a:srgbClr val="{{gpu}}"/></a:accent3>
  <a:accent4><a:srgbClr val="{{violet}}"/></a:accent4>
  <a:accent5><a:srgbClr val="{{green}}"/></a:accent5>
  <a:accent6><a:srgbClr val="{{trouble}}"/></a:accent6>
  <a:hlink><a:srgbClr val="{{scaleOut}}"/></a:hlink>
  <a:folHlink><a:srgbClr val="{{gpu}}"/></a:folHlink>
</a:clrScheme>
<a:fontScheme name="Fabricscape">
  <a:majorFont><a:latin typeface="Arial"/><a:ea typeface=""/><a:cs typeface=""/></a:majorFont>
  <a:minorFont><a:latin typeface="Arial"/><a:ea typeface=""/><a:cs typeface=""/></a:minorFont>
</a:fontScheme>
<a:fmtScheme name="Fabricscape">
  <a:fillStyleLst>
    <a:solidFill><a:schemeClr val="phClr"/></a:solidFill>
    <a:solidFill><a:schemeClr val="phClr"/></a:solidFill>
    <a:solidFill><a:schemeClr val="phClr"/></a:solidFill>
  </a:fillStyleLst>
  <a:lnStyleLst>
    <a:ln w="9525"><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:ln>
    <a:ln w="9525"><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:ln>
    <a:ln w="9525"><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:ln>
  </a:lnStyleLst>
  <a:effectStyleLst>
    <a:effectStyle><a:effectLst/></a:effectStyle>
    <a:effectStyle><a:effectLst/></a:effectStyle>
    <a:effectStyle><a:effectLst/></a:effectStyle>
  </a:effectStyleLst>
  <a:bgFillStyleLst>
    <a:solidFill><a:schemeClr val="phClr"/></a:solidFill>
    <a:solidFill><a:schemeClr val="phClr"/></a:solidFill>
    <a:solidFill><a:schemeClr val="phClr"/></a:solidFill>
  </a:bgFillStyleLst>
</a:fmtScheme>
</a:themeElements></a:theme>
