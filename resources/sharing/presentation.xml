<p:presentation {{namespaces}}>
<p:sldMasterIdLst><p:sldMasterId id="2147483648" r:id="{{master}}"/></p:sldMasterIdLst>
<p:notesMasterIdLst><p:notesMasterId r:id="{{notesMaster}}"/></p:notesMasterIdLst>
<p:sldIdLst>{{slides}}</p:sldIdLst>
<p:sldSz cx="12192000" cy="6858000"/>
<p:notesSz cx="6858000" cy="9144000"/>
</p:presentation>
